/** Whether one set of timings differs from another. */
import { median, sum, type Estimate } from "../statistics";
import { criticalT } from "./student";

/** The whole interval must clear this: runs made at different times drift more than their samples show. */
export const LEAST_EFFECT = 0.05;
/** A single run shows nothing of the noise, so only a gap this wide counts, and only as likely. */
export const LEAST_EFFECT_OF_ONE_RUN = 0.2;

const FALSE_ALARMS = 0.05;

export interface Judgement {
  /** The baseline's median time over this one's. */
  speedUp: number;
  /** Null when either side was run only once. */
  interval: [low: number, high: number] | null;
  verdict: "faster" | "slower" | "same";
}

/** Yuen's mean of the middle half of the log times, so that a stalled run decides nothing. */
function trimmedLogs(seconds: readonly number[]): Record<"mean" | "variance" | "freedom", number> {
  const logs = seconds.map(Math.log).toSorted((a, b) => a - b);
  // Under six samples, trimming would leave too few for a useful interval.
  const cut = logs.length < 6 ? 0 : Math.floor((logs.length - 1) / 4);
  const kept = logs.slice(cut, logs.length - cut);
  const winsorised = logs.map((log) => Math.min(Math.max(log, kept[0]), kept[kept.length - 1]));
  const centre = sum(winsorised) / logs.length;
  const squares = sum(winsorised.map((log) => (log - centre) ** 2));
  const freedom = kept.length - 1;
  return { mean: sum(kept) / kept.length, variance: squares / (kept.length * freedom), freedom };
}

/** With Bonferroni's correction: the intervals of all `comparisons` hold together 95 times in 100. */
export function ratioInterval(
  before: readonly number[],
  after: readonly number[],
  comparisons: number,
): [low: number, high: number] {
  const [a, b] = [trimmedLogs(before), trimmedLogs(after)];
  const variance = a.variance + b.variance;
  const freedom = variance ** 2 / (a.variance ** 2 / a.freedom + b.variance ** 2 / b.freedom);
  const reach =
    variance > 0 ? criticalT(FALSE_ALARMS / comparisons, freedom) * Math.sqrt(variance) : 0;
  // Two samples a side can give an interval too wide for a double.
  const bounded = Math.min(reach, 20);
  return [Math.exp(a.mean - b.mean - bounded), Math.exp(a.mean - b.mean + bounded)];
}

function verdictOn([low, high]: [number, number], effect: number): Judgement["verdict"] {
  if (low >= 1 + effect) return "faster";
  return 1 / high >= 1 + effect ? "slower" : "same";
}

/** `stretch` is how many times too long other programs may have made each side's times. */
export function judge(
  before: readonly number[],
  after: readonly number[],
  comparisons: number,
  stretch = { before: 1, after: 1 },
): Judgement {
  const speedUp = median(before) / median(after);
  const widened = (low: number, high: number): [number, number] => [
    Math.min(low, speedUp) / stretch.before,
    Math.max(high, speedUp) * stretch.after,
  ];
  if (Math.min(before.length, after.length) < 2) {
    const verdict = verdictOn(widened(speedUp, speedUp), LEAST_EFFECT_OF_ONE_RUN);
    return { speedUp, interval: null, verdict };
  }
  const interval = widened(...ratioInterval(before, after, comparisons));
  return { speedUp, interval, verdict: verdictOn(interval, LEAST_EFFECT) };
}

/** An interval that reaches this far either way can hide a difference worth having. */
const WIDE = 1.3;

/** How large a difference the noise could hide, where that is one worth having. */
export function hiddenBy({ verdict, interval }: Judgement): number | null {
  const reach = verdict === "same" && interval ? Math.max(1 / interval[0], interval[1]) : 1;
  return reach > WIDE ? reach : null;
}

export function asEstimate({ speedUp, interval }: Judgement): Estimate {
  const [low, high] = interval ?? [speedUp, speedUp];
  return { value: speedUp, low, high };
}
