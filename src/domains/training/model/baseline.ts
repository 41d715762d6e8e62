import { roundToDigits } from "../../../report/format";
import type { Baseline } from "../answer";

/** What a model scores that knows only how common each class is. Every count starts at 1. */
export function frequencyBaseline(
  seen: Int32Array,
  targets: ArrayLike<number>,
  classes: number,
): Baseline {
  const counts = new Float64Array(classes).fill(1);
  for (const each of seen) counts[each]++;
  const commonest = counts.reduce((best, count, at) => (count > counts[best] ? at : best), 0);
  let [loss, hits] = [0, 0];
  for (const target of Array.from(targets)) {
    loss -= Math.log(counts[target] / (seen.length + classes));
    if (target === commonest) hits++;
  }
  return {
    loss: roundToDigits(loss / targets.length, 4),
    accuracy: roundToDigits(hits / targets.length, 4),
  };
}
