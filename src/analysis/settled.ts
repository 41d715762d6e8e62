import type { Measurements } from "../report/schema";

/** Fewer say nothing of the noise. A run takes at least this many. */
const LEAST_SAMPLES = 3;

const isSettled = ({ seconds }: { seconds: number[] }): boolean => seconds.length >= LEAST_SAMPLES;

/** A run in progress, without the timings that have too few samples to conclude from. */
export function settled<Timed extends Measurements>(results: Timed): Timed {
  const { variants, scaling } = results;
  return { ...results, variants: variants.filter(isSettled), scaling: scaling.filter(isSettled) };
}
