import { createContext } from "react";
import type { Pool } from "../../engine/pool";
import type { StudyId } from "../../studies/table";
import type { Rerun } from "../state/open";

/** What the app around a Report can do for it. */
export interface ReportHost {
  rerun: Rerun;
  startWorker(study: string): Pool<object>;
  openSample?(study: StudyId): void;
}

function unavailable(): never {
  throw new Error("This needs the whyslow app, and the file that the Report was made from.");
}

/** By default there is none, as in a saved HTML file. */
export const HostContext = createContext<ReportHost>({
  rerun: unavailable,
  startWorker: unavailable,
});
