/** What a variant returned, as numbers that can be compared. */
import type { Check } from "../../analysis/placement";
import { joinedAs } from "../../io/bytes";

export interface Returned {
  values: Float64Array;
  precision: Check["precision"];
}

const MAX_VALUES = 50e6;
const MAX_PARTS = 5e6;

export function isTypedArray(value: unknown): value is ArrayBufferView & ArrayLike<number> {
  return ArrayBuffer.isView(value) && "length" in value;
}

/** A number, or arrays, typed arrays and plain objects of them. An object's keys are taken sorted. */
export function flatten(result: unknown): Returned {
  const parts: ArrayLike<number>[] = [];
  const pending = [result];
  let length = 0;
  let precision: Check["precision"] = "float64";
  for (let visited = 0; pending.length > 0; visited++) {
    if (length > MAX_VALUES || visited + pending.length > MAX_PARTS) {
      throw new RangeError("its result is too large to compare, or contains itself.");
    }
    const next = pending.pop();
    let part: ArrayLike<number> = [];
    if (["number", "boolean", "bigint"].includes(typeof next)) part = [Number(next)];
    else if (next instanceof BigInt64Array || next instanceof BigUint64Array)
      part = Array.from(next, Number);
    else if (isTypedArray(next)) part = next;
    else if (Array.isArray(next)) for (const item of next.toReversed()) pending.push(item);
    else if (next && Object.getPrototypeOf(next) === Object.prototype) {
      for (const key of Object.keys(next).toSorted().toReversed())
        pending.push((next as Record<string, unknown>)[key]);
    } else {
      throw new TypeError(
        `it must return numbers, so that its answer can be checked, not ${next === undefined || next === null ? next : `a ${(next as object).constructor?.name}`}.`,
      );
    }
    if (part instanceof Float32Array) precision = "float32";
    parts.push(part);
    length += part.length;
  }
  if (length === 0) throw new TypeError("its result holds no number, so it cannot be checked.");
  return { values: joinedAs(Float64Array, parts), precision };
}

export function fitsFloat32(values: Float64Array): boolean {
  return values.every((value) => Object.is(Math.fround(value), value));
}

/** Every value fits float32, and some need so many of its bits that this is no accident. */
function wasRoundedToSingle(values: Float64Array): boolean {
  if (!fitsFloat32(values)) return false;
  const lowBits = 2 ** 12 - 1;
  return new Uint32Array(Float32Array.from(values).buffer).some((bits) => bits & lowBits);
}

/** The lesser of the two. A sum kept in float32 comes back as a plain number, and a count is exact. */
export function precisionOf(...both: [Returned, Returned]): Check["precision"] {
  if (both.some(({ precision }) => precision === "float32")) return "float32";
  if (both.every(({ values }) => values.every(Number.isInteger))) return "float64";
  return both.some(({ values }) => wasRoundedToSingle(values)) ? "float32" : "float64";
}

/** The largest difference, as a share of the reference's largest value. NaN matches only NaN. */
export function differenceOf(found: Float64Array, reference: Float64Array): number {
  if (found.length !== reference.length) return Infinity;
  let difference = 0;
  let scale = 0;
  for (let at = 0; at < found.length; at++) {
    if (Number.isFinite(reference[at])) scale = Math.max(scale, Math.abs(reference[at]));
    if (!Object.is(found[at], reference[at]))
      difference = Math.max(difference, Math.abs(found[at] - reference[at]));
  }
  if (Number.isNaN(difference)) return Infinity;
  return difference === 0 ? 0 : difference / scale;
}
