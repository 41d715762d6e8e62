import { createContext } from "react";
import type { Pool } from "../../engine/pool";
import type { Rerun } from "./props";

/** What the app around a Report can do for it. */
export interface ReportHost {
  rerun: Rerun;
  startWorker<Tasks>(study: string): Pool<Tasks>;
  openSample?(study: string): void;
}

function unavailable(): never {
  throw new Error("This needs the whyslow app, and the file that the Report was made from.");
}

/** By default there is none, as in a saved HTML file. */
export const HostContext = createContext<ReportHost>({
  rerun: unavailable,
  startWorker: unavailable,
});
