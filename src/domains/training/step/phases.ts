/** The parts of training that are timed, with their names in the flame graph. */
export const PHASES = {
  input: "input",
  compile: "compile",
  forward: "forward",
  backward: "backward",
  optimiser: "optimiser",
  exchange: "gradient exchange",
  evaluation: "evaluation",
} as const;

export type Phase = keyof typeof PHASES;
export type PhaseSeconds = Record<Phase, number>;

export const PHASE_IDS = Object.keys(PHASES) as Phase[];

export function eachPhase(seconds: (phase: Phase) => number): PhaseSeconds {
  return Object.fromEntries(PHASE_IDS.map((phase) => [phase, seconds(phase)])) as PhaseSeconds;
}

/** Runs `work` as a part of `phase`. */
export type Timer = <Value>(phase: Phase, work: () => Value | Promise<Value>) => Promise<Value>;

export const UNTIMED: Timer = async (_, work) => work();
