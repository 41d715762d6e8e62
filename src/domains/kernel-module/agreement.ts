/** Whether a variant's answer is the first variant's, up to rounding. */
import { passes, type Check } from "../../analysis/placement";
import { EPSILON, toleranceAfter } from "../../analysis/rounding";
import { formatCount, formatParameter, plural, quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Script } from "./module";
import { differenceOf, fitsFloat32, precisionOf, type Returned } from "./results";

export interface Outcome extends Returned {
  /** The most terms that a sum in it is taken to have: the size, or the numbers in or out. */
  terms: number;
}

type Difference = Pick<Check, "error" | "precision" | "tolerance">;

/** Roundings that fall either way add up as the root of their number. This leaves room to spare. */
const ROUNDING_MARGIN = 4;
/** Whatever the cause, an answer further off is not the same, or is plainly wrong. */
const MOST = { agreeing: 0.01, inDoubt: 0.1 };

export function compare(found: Outcome, reference: Outcome, tolerance?: number): Difference {
  const precision = precisionOf(found, reference);
  return {
    precision,
    error: differenceOf(found.values, reference.values),
    tolerance: tolerance ?? toleranceAfter(ROUNDING_MARGIN * Math.sqrt(found.terms), precision),
  };
}

/** In a long float32 sum of like terms, the roundings can all fall one way. */
export function mayBeRounding(found: Outcome, { error, precision }: Difference): boolean {
  const worst = Math.min(MOST.inDoubt, (found.terms * EPSILON.float32) / 2);
  return error <= worst && (precision === "float32" || fitsFloat32(found.values));
}

/**
 * The verdict on a difference that may be rounding. That shrinks with the size, and most bugs do
 * not, so `small` has the variant's answer and the reference's at a smaller size, if there is one.
 */
export function settle(
  check: Check,
  small?: [found: Outcome, reference: Outcome],
): { agrees: boolean | null; check: Check; caveats: string[] } {
  const differs = `“${check.label}” differs from the first variant by ${check.error.toExponential(1)}`;
  if (small) {
    const { precision, error } = compare(...small);
    const tolerance = toleranceAfter(small[0].terms / 2, precision);
    if (!passes({ precision, error, tolerance })) return { agrees: false, check, caveats: [] };
    if (check.error <= MOST.agreeing) {
      return {
        agrees: true,
        check: { ...check, precision: "float32", tolerance: MOST.agreeing },
        caveats: [`${differs}, as a long sum in float32 can. At a smaller size they agree.`],
      };
    }
  }
  const caveat = `${differs}. Rounding in a long float32 sum can do that, and so can a bug. To tell, add in blocks; to accept it, set ${formatParameter("Tolerance", "tolerance")}.`;
  return { agrees: null, check, caveats: [caveat] };
}

/** Two broken variants would match in their NaNs. */
export function caveatsOnReference({ name }: Script, id: string, { values }: Returned): string[] {
  const finite = values.reduce((count, value) => count + Number(Number.isFinite(value)), 0);
  if (finite === 0) {
    const cause = `the first variant, ${quote(id)}, returns only NaN or infinity, so no answer can be checked against it. Reading past the end of an array gives NaN.`;
    throw fileError(name, null, cause);
  }
  if (finite === values.length) return [];
  return [
    `Of the ${plural(values.length, "value")} that “${id}” returns, only ${formatCount(finite)} can show agreement: the rest are NaN or infinite.`,
  ];
}
