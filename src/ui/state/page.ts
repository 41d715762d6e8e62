import type { Progress } from "../../engine/progress";
import type { Question } from "../../engine/run";
import type { FullTrace, Report } from "../../report/schema";
import type { Request } from "../../session/execute";
import { Store } from "../kit/store";

export type Job = Request & { isSample: boolean };

export interface Extras {
  fullTrace?: FullTrace;
  detail?: object;
}

export interface Finished {
  /** Several are shown as a comparison. */
  reports: Report[];
  /** Null when they came from links or saved files. */
  job: Job | null;
  /** The `report=…` part of the permalink. */
  fragment: string;
  /** What the run knew beyond its Report. */
  extras?: Extras;
}

export interface Session {
  phase: "empty" | "running" | "choosing" | "cancelled" | "done" | "error";
  /** The files and settings in hand, which outlive a failed run so that it can be put right. */
  job: Job | null;
  progress: Progress | null;
  draft: Report | null;
  question: Question | null;
  error: string | null;
  /** Stays until another Report is finished, so that no mistake loses it. */
  finished: Finished | null;
}

export const EMPTY: Session = {
  phase: "empty",
  job: null,
  progress: null,
  draft: null,
  question: null,
  error: null,
  finished: null,
};

export const session = new Store(EMPTY);
