/** A best estimate with its 95% interval. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

export function product(values: readonly number[]): number {
  let all = 1;
  for (const value of values) all *= value;
  return all;
}

/** Unlike `Math.max(...values)`, safe for any length. */
export function largest(values: Iterable<number>, floor = 0): number {
  let most = floor;
  for (const value of values) if (value > most) most = value;
  return most;
}

function ascending(values: readonly number[]): number[] {
  return values.toSorted((a, b) => a - b);
}

export function median(values: readonly number[]): number {
  const sorted = ascending(values);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The median, with the sign test's interval. Timings are skewed, so no distribution is assumed.
 * Under six samples no 95% interval exists, and the whole range is given.
 */
export function medianEstimate(values: readonly number[]): Estimate {
  const sorted = ascending(values);
  const n = sorted.length;
  let trimmed = -1;
  for (let logTerm = -n * Math.LN2, tail = Math.exp(logTerm); tail <= 0.025;) {
    trimmed++;
    logTerm += Math.log((n - trimmed) / (trimmed + 1));
    tail += Math.exp(logTerm);
  }
  trimmed = Math.max(0, trimmed);
  return { value: median(sorted), low: sorted[trimmed], high: sorted[n - 1 - trimmed] };
}

/**
 * How many times faster `after` is than `before`: the ratio of medians, with the Mann–Whitney
 * interval over all pairs of samples.
 */
export function speedUp(before: readonly number[], after: readonly number[]): Estimate {
  const ratios = ascending(before.flatMap((slow) => after.map((fast) => slow / fast)));
  const pairs = ratios.length;
  const deviation = Math.sqrt((pairs * (before.length + after.length + 1)) / 12);
  const trimmed = Math.max(0, Math.floor(pairs / 2 - 1.96 * deviation - 0.5));
  const value = median(before) / median(after);
  return {
    value,
    low: Math.min(value, ratios[trimmed]),
    high: Math.max(value, ratios[pairs - 1 - trimmed]),
  };
}

export function exceedsNoise(ratio: Estimate): boolean {
  return ratio.low > 1 || ratio.high < 1;
}

/** The chance that a standard normal value lies at least this far from zero: erfc(|z| / √2). */
export function twoSidedP(z: number): number {
  const x = Math.abs(z) / Math.SQRT2;
  const density = Math.exp(-x * x) / Math.sqrt(Math.PI);
  if (x < 2) {
    let series = 0;
    for (let n = 0, term = x; n < 60; n++, term *= (2 * x * x) / (2 * n + 1)) series += term;
    return 1 - 2 * density * series;
  }
  // In the tail, 1 − erf would lose every digit; the continued fraction keeps them.
  let fraction = x;
  for (let n = 80; n > 0; n--) fraction = x + n / 2 / fraction;
  return density / fraction;
}
