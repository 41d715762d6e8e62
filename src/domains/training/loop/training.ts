import type { Baseline } from "../answer";
import type { Way } from "../variants";

/** What a study asks of the training loop. */
export interface Job {
  /** For its workers' `load`. */
  plan: unknown;
  /** On one worker, the baseline first and the tuned way last. */
  ways: Way[];
  batch: number;
  /** The most that the memory allows. */
  maxWorkers: number;
  comparedSteps: number;
  steps: number;
  examples: number;
  /** The held-out data is scored after every so many steps. */
  evaluateEvery: number;
  baseline: Baseline;
  /** Spent reading and tokenising the files. */
  readSeconds: number;
}
