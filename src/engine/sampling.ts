import { notableLoad } from "../analysis/load";
import { largest, median, sum } from "../analysis/statistics";
import { roundToDigits } from "../report/format";
import type { ScalingPoint } from "../report/schema";
import type { Pool, Recording } from "./pool";
import type { Pass } from "./trace-builder";

/** Does one unit of work `repeats` times over. */
export type Routine = (repeats: number) => Promise<unknown>;

export interface Measurement extends Pick<ScalingPoint, "taken" | "tooShort"> {
  /** Wall time for one unit of work, a sample each. */
  seconds: number[];
  busy: NonNullable<ScalingPoint["busy"]>;
  /** Of the median sample. */
  during: Recording["during"];
  pass: Pass;
}

type Workers = Pick<Pool, "busy" | "record" | "coresDenied">;

export interface Sampling {
  rounds: number;
  pool: Workers;
  /** Of the machine. */
  cores: number;
  /** Asked after `onRound`. While it holds, more rounds are added, within a budget. */
  isUndecided?(): boolean;
  /** Hears of the samples so far after every round, before `onProgress`. */
  onRound?(measured: Measurement[]): void;
  /** Awaited between samples, so that showing progress does not disturb the next one. */
  onProgress(fraction: number): Promise<void>;
}

declare global {
  /** Set only by tests that check answers and not times, so that they end sooner. */
  var shortSampleSeconds: number | undefined;
}

/** Long enough to dwarf a coarse timer and the messages to and from the workers. */
const SAMPLE_SECONDS = globalThis.shortSampleSeconds ?? 0.025;
const MAX_REPEATS = 500;
/** Under these, messages to the workers are much of a sample. */
const LEAST_SAMPLE_SECONDS = SAMPLE_SECONDS / 5;
const LEAST_WORK_SECONDS = SAMPLE_SECONDS / 1000;
const WATCHES_LOAD = globalThis.shortSampleSeconds === undefined;
const LOAD_CHECK_SECONDS = 0.015;
/** Whoever asks for fewer rounds than `from` is in a hurry, and gets no more. */
const MORE_ROUNDS = { from: 5, times: 3, seconds: 80 * SAMPLE_SECONDS };

interface Sample extends Recording {
  seconds: number;
  repeats: number;
  busy: number[];
}

async function sample(routine: Routine, repeats: number, pool: Workers): Promise<Sample> {
  const before = [...pool.busy];
  let seconds = 0;
  const recording = await pool.record(async () => {
    const start = performance.now();
    await routine(repeats);
    seconds = Math.max(performance.now() - start, 1e-3) / 1000 / repeats;
  });
  const busy = pool.busy.map((total, worker) => (total - before[worker]) / repeats);
  return { ...recording, seconds, repeats, busy };
}

/** Runs until the JIT has settled, and returns how many repeats fill a sample. */
async function warmUp(routine: Routine, pool: Workers): Promise<number> {
  let repeats = 1;
  for (let round = 0; round < 3; round++) {
    const { seconds } = await sample(routine, repeats, pool);
    repeats = Math.min(MAX_REPEATS, Math.ceil(SAMPLE_SECONDS / seconds));
    if (seconds > 6 * SAMPLE_SECONDS) break;
  }
  return repeats;
}

const workersIn = (busy: readonly number[]): number => busy.filter((seconds) => seconds > 0).length;

/** `free` is how many cores the workers could get, each time that was checked. */
function summarise(
  samples: readonly Sample[],
  free: readonly number[],
  cores: number,
): Measurement {
  const typical = (of: (busy: number[]) => number): number =>
    roundToDigits(median(samples.map(({ busy }) => of(busy))), 4);
  const sorted = samples.toSorted((a, b) => a.seconds - b.seconds);
  const { during, tree, repeats } = sorted[(sorted.length - 1) >> 1];
  const busy = {
    workers: Math.round(typical(workersIn)),
    total: typical(sum),
    most: typical(largest),
  };
  const wanted = Math.min(busy.workers, cores);
  const taken = free.length > 0 ? notableLoad(wanted - median(free), wanted) : undefined;
  const isShort = busy.total < LEAST_WORK_SECONDS || busy.total * repeats < LEAST_SAMPLE_SECONDS;
  return {
    during,
    pass: { tree, repeats },
    seconds: samples.map(({ seconds }) => roundToDigits(seconds, 4)),
    busy,
    ...(taken && { taken }),
    ...(isShort && { tooShort: true }),
  };
}

/**
 * Warms every routine up, then times each once a round, so that a change in the machine's load
 * falls on all alike. Every other round runs backwards, so none always follows the same neighbour.
 */
export async function sampleInterleaved(
  routines: readonly Routine[],
  { rounds, pool, cores, isUndecided, onRound, onProgress }: Sampling,
): Promise<Measurement[]> {
  const warmUpRounds = 2;
  const steps = routines.length * (rounds + warmUpRounds);
  let step = 0;

  const repeats: number[] = [];
  for (const routine of routines) {
    repeats.push(await warmUp(routine, pool));
    await onProgress((step += warmUpRounds) / steps);
  }

  const samples = routines.map((): Sample[] => []);
  const free: number[] = [];
  const soFar = (): Measurement[] => samples.map((each) => summarise(each, free, cores));
  const order = [...routines.keys()];

  async function takeRound(round: number): Promise<void> {
    const workers = Math.min(cores, largest(samples.flat().map(({ busy }) => workersIn(busy))));
    if (WATCHES_LOAD && workers > 0)
      free.push(workers - (await pool.coresDenied(workers, LOAD_CHECK_SECONDS)));
    for (const index of round % 2 === 0 ? order : order.toReversed()) {
      samples[index].push(await sample(routines[index], repeats[index], pool));
      if (samples.every(({ length }) => length > round)) onRound?.(soFar());
      await onProgress(Math.min(1, ++step / steps));
    }
  }

  const start = performance.now();
  for (let round = 0; round < rounds; round++) await takeRound(round);
  const roundSeconds = (performance.now() - start) / 1000 / rounds;
  const affordable = rounds < MORE_ROUNDS.from ? 0 : Math.floor(MORE_ROUNDS.seconds / roundSeconds);
  const most = Math.min(MORE_ROUNDS.times * rounds, rounds + affordable);
  for (let round = rounds; round < most && isUndecided?.(); round++) await takeRound(round);
  return soFar();
}

/** 1, 2, 4, … up to `workers`, with the machine's own core count among them. */
export function workerCounts(workers: number, cores: number): number[] {
  const counts = new Set([workers, Math.min(cores, workers)]);
  for (let count = 1; count < workers; count *= 2) counts.add(count);
  return [...counts].toSorted((a, b) => a - b);
}
