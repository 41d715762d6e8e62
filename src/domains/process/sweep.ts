/** Every command at every core count, several times over. */
import { sum } from "../../analysis/statistics";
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
}

/** One command at one core count. */
export interface Slot {
  command: Command;
  cores: number;
  samples: Sample[];
}

export interface Sweep {
  slots: Slot[];
  /** The run that ended it early, by failing or by being interrupted. */
  stopped?: { slot: Slot; outcome: Outcome };
}

export interface Hooks {
  run(slot: Slot): Promise<Outcome>;
  /** After each run. `secondsLeft` is a prediction. */
  progress(state: { done: number; total: number; secondsLeft: number; outcome: Outcome }): void;
}

/** A first run reads its libraries from disk. One this long hardly notices, and is kept as a sample. */
const LONGEST_WARM_UP_SECONDS = 10;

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
export async function sweep({ commands, counts, samples }: Plan, hooks: Hooks): Promise<Sweep> {
  const slots = counts
    .toReversed()
    .flatMap((cores) => commands.map((command): Slot => ({ command, cores, samples: [] })));
  const rounds = Array.from({ length: samples }, (_, round) =>
    round % 2 === 0 ? slots : slots.toReversed(),
  );
  const queue = rounds.flat();
  const seen = new Map<Slot, Sample>();
  const warm = new Set<Command>();

  for (let done = 0; done < queue.length;) {
    const slot = queue[done];
    const outcome = await hooks.run(slot);
    if (!outcome.sample) return { slots, stopped: { slot, outcome } };
    const isCheap = samples > 1 && outcome.sample.seconds < LONGEST_WARM_UP_SECONDS;
    if (warm.has(slot.command) || !isCheap) {
      slot.samples.push(outcome.sample);
      done++;
    }
    warm.add(slot.command);
    seen.set(slot, outcome.sample);
    const warmUps = isCheap ? slots.slice(warm.size, commands.length) : [];
    const secondsLeft = sum([...warmUps, ...queue.slice(done)].map((each) => predict(each, seen)));
    hooks.progress({ done, total: queue.length, secondsLeft, outcome });
  }
  return { slots };
}
