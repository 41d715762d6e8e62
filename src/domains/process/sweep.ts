/** Every command at every core count, several times over. */
import { sum } from "../../analysis/statistics";
import type { Printed } from "./run/output";
import type { Outcome, Sample } from "./run/run-once";

export interface Command {
  label: string;
  argv: string[];
}

export interface Plan {
  commands: Command[];
  /** Ascending. */
  counts: number[];
  samples: number;
  /** The user named no number of samples. */
  mayAddRounds?: boolean;
}

/** One command at one core count. */
export interface Slot {
  command: Command;
  cores: number;
  samples: Sample[];
  /** Of every run, timed or not. */
  outputs: Printed[];
}

export interface Sweep {
  slots: Slot[];
  /** The run that ended it early, by failing or by being interrupted. */
  stopped?: { slot: Slot; outcome: Outcome };
}

export interface Hooks {
  run(slot: Slot): Promise<Outcome>;
  /** Whether noise alone keeps the samples so far from a verdict. */
  isUndecided?(slots: Slot[]): boolean;
  /** The slot of which one more output would tell a wrong answer from what varies by itself. */
  toConfirm?(slots: Slot[]): Slot | undefined;
  /** After each run. `secondsLeft` is a prediction. */
  progress(state: { done: number; total: number; secondsLeft: number; outcome: Outcome }): void;
}

/** A first run reads its libraries from disk. One this long hardly notices, and is kept as a sample. */
const LONGEST_WARM_UP_SECONDS = 10;

/** An undecided sweep is run again, up to so many times in all, if the additions fit in so many seconds. */
const MORE_ROUNDS = { times: 3, seconds: 60 };

/** From its own last run, else from another's: no faster than that, nor than its CPU time allows. */
function predict(slot: Slot, seen: ReadonlyMap<Slot, Sample>): number {
  const known = [...seen];
  const [from, { seconds, cpuSeconds = 0 }] =
    known.find(([other]) => other === slot) ??
    known.findLast(([other]) => other.command === slot.command) ??
    known[0];
  return from.cores === slot.cores ? seconds : Math.max(seconds, cpuSeconds / slot.cores);
}

/**
 * The most cores come first, which gives the earliest prediction of the whole. Every other round
 * runs backwards, so that a drift in the machine's speed falls on all alike.
 */
export async function sweep(plan: Plan, hooks: Hooks): Promise<Sweep> {
  const { commands, counts, samples, mayAddRounds } = plan;
  const slots = counts
    .toReversed()
    .flatMap((cores) =>
      commands.map((command): Slot => ({ command, cores, samples: [], outputs: [] })),
    );
  const roundsFrom = (first: number, length: number): Slot[] =>
    Array.from({ length }, (_, at) => ((first + at) % 2 === 0 ? slots : slots.toReversed())).flat();
  const queue = roundsFrom(0, samples);
  const seen = new Map<Slot, Sample>();
  const warm = new Set<Command>();
  let budget = mayAddRounds ? MORE_ROUNDS.seconds : 0;

  // The verdict is looked at only after each batch: every look is a chance for noise to pass as one.
  function addRounds(): void {
    const rounds = queue.length / slots.length;
    const roundSeconds = sum(slots.map((slot) => predict(slot, seen)));
    const more = Math.min(samples, Math.floor(budget / roundSeconds));
    if (more < 1 || rounds >= MORE_ROUNDS.times * samples || !hooks.isUndecided?.(slots)) return;
    budget -= more * roundSeconds;
    queue.push(...roundsFrom(rounds, more));
  }

  async function run(slot: Slot): Promise<Outcome> {
    const outcome = await hooks.run(slot);
    if (outcome.printed) slot.outputs.push(outcome.printed);
    return outcome;
  }

  for (let done = 0; done < queue.length;) {
    const slot = queue[done];
    const outcome = await run(slot);
    if (!outcome.sample) return { slots, stopped: { slot, outcome } };
    const isCheap = samples > 1 && outcome.sample.seconds < LONGEST_WARM_UP_SECONDS;
    if (warm.has(slot.command) || !isCheap) {
      slot.samples.push(outcome.sample);
      done++;
    }
    warm.add(slot.command);
    seen.set(slot, outcome.sample);
    if (done === queue.length) addRounds();
    const warmUps = isCheap ? slots.slice(warm.size, commands.length) : [];
    const secondsLeft = sum([...warmUps, ...queue.slice(done)].map((each) => predict(each, seen)));
    hooks.progress({ done, total: queue.length, secondsLeft, outcome });
  }

  const slot = hooks.toConfirm?.(slots);
  if (!slot || predict(slot, seen) >= LONGEST_WARM_UP_SECONDS) return { slots };
  const outcome = await run(slot);
  return outcome.sample ? { slots } : { slots, stopped: { slot, outcome } };
}
