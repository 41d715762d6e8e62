/** How far rounding can move an answer. */
import { roundToDigits } from "../report/format";
import { TOLERANCES, type Check } from "./placement";

/** The gap between 1 and the next number. WGSL may round either way, so one step can lose it all. */
export const EPSILON = { float16: 2 ** -10, float32: 2 ** -23, float64: 2 ** -52 };

/** For an answer that may be off by so many roundings. Undefined where the usual one covers that. */
export function toleranceAfter(
  roundings: number,
  precision: Check["precision"],
): number | undefined {
  const tolerance = roundToDigits(roundings * EPSILON[precision], 2);
  return tolerance > TOLERANCES[precision] ? tolerance : undefined;
}
