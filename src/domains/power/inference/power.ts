/**
 * Power from simulated values. Everything here tests the upper tail of values sorted upwards, with
 * the undefined ones left out but counted: a replicate that gives no value detects nothing.
 */
import type { Estimate } from "../../../analysis/statistics";

export interface Sample {
  sorted: Float64Array;
  /** With the undefined ones. */
  replicates: number;
}

/** Below this share, the null's tail mostly shows when the statistic exists, and not its size. */
export const LEAST_DEFINED = 0.9;
const Z_95 = 1.959964;

/** Guards the floor against products such as 0.29 × 100 = 28.999… */
const SLACK = 1e-9;

/** The fewest null replicates that can give a cut-off at this rate. */
export function replicatesNeeded(rate: number): number {
  return Math.ceil(1 / rate - SLACK) - 1;
}

export function shareAbove({ sorted, replicates }: Sample, cutoff: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] > cutoff) high = middle;
    else low = middle + 1;
  }
  return (sorted.length - low) / replicates;
}

export function wilsonInterval(share: number, trials: number): Estimate {
  const pull = Z_95 ** 2 / trials;
  const centre = share + pull / 2;
  const reach = Math.sqrt(pull * share * (1 - share) + pull ** 2 / 4);
  return { value: share, low: (centre - reach) / (1 + pull), high: (centre + reach) / (1 + pull) };
}

/** The smallest count at which the binomial distribution reaches this probability. */
export function binomialQuantile(trials: number, chance: number, probability: number): number {
  let logTerm = trials * Math.log1p(-chance);
  let count = 0;
  for (let total = Math.exp(logTerm); total < probability && count < trials; count++) {
    logTerm += Math.log(((trials - count) * chance) / ((count + 1) * (1 - chance)));
    total += Math.exp(logTerm);
  }
  return count;
}

/** Rank 1 is the largest. */
function byRank({ sorted }: Sample, rank: number): number {
  return rank < 1 ? Infinity : (sorted[sorted.length - rank] ?? -Infinity);
}

/**
 * The cut-off is the null's value of rank ⌊rate × (n + 1)⌋, which a new null replicate exceeds with
 * a chance of at most `rate`. Null if the null has too few values for that.
 */
export function cutoffOf(nulls: Sample, rate: number): number | null {
  const rank = Math.floor(rate * (nulls.replicates + 1) + SLACK);
  const enough = rank >= 1 && nulls.sorted.length >= LEAST_DEFINED * nulls.replicates;
  return enough ? byRank(nulls, rank) : null;
}

/**
 * The share of the null that ties at the cut-off, where that is as far as any replicate went. No
 * value can then count as a detection, and a power of 0 would say nothing of the statistic.
 * `bound` is the most that the statistic can be.
 */
export function tiedAtExtreme(
  nulls: Sample,
  alternatives: Sample,
  cutoff: number,
  bound: number,
): number | null {
  if (shareAbove(nulls, cutoff) > 0 || shareAbove(alternatives, cutoff) > 0) return null;
  const tied = nulls.sorted.length - nulls.sorted.indexOf(cutoff);
  return tied > 1 || cutoff >= bound ? tied / nulls.replicates : null;
}

/**
 * The interval joins two errors in quadrature: counting the alternative (Wilson), and placing the
 * cut-off (the order statistics that enclose the true quantile).
 */
export function powerOf(nulls: Sample, alternatives: Sample, rate: number): Estimate | null {
  const cutoff = cutoffOf(nulls, rate);
  if (cutoff === null || alternatives.replicates === 0) return null;
  const value = shareAbove(alternatives, cutoff);
  const counted = wilsonInterval(value, alternatives.replicates);
  const [strict, lenient] = [
    binomialQuantile(nulls.replicates, rate, 0.025),
    binomialQuantile(nulls.replicates, rate, 0.975) + 1,
  ].map((rank) => shareAbove(alternatives, byRank(nulls, rank)));
  return {
    value,
    low: Math.max(0, value - Math.hypot(value - counted.low, value - strict)),
    high: Math.min(1, value + Math.hypot(counted.high - value, lenient - value)),
  };
}
