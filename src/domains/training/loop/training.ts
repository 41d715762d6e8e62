import type { Run } from "../../../engine/run";
import type { Answer, Baseline } from "../answer";
import type { Plan } from "../model/build";
import type { Tasks } from "../tasks";
import type { StepVariant } from "../variants";

export type TrainingRun = Run<Tasks, { input: object; params: object; answer: Answer }>;

/** What to train, in which variants, and for how long. */
export interface Training {
  plan: Plan;
  /** On one worker, the baseline first and the tuned one last. */
  variants: StepVariant[];
  /** The most that the memory allows. */
  maxWorkers: number;
  comparedSteps: number;
  steps: number;
  examples: number;
  /** The held-out data is scored after every so many steps. */
  evaluateEvery: number;
  baseline: Baseline;
}

/** The user's files, read and tokenised. */
export interface Prepared<Input> {
  input: Input;
  caveats: string[];
  training: Training;
}
