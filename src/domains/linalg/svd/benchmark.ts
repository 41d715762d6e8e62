import type { Plan, Verdict } from "../../../engine/benchmark/plan";
import { roundToDigits } from "../../../report/format";
import { blockOf } from "../matrix";
import { allowedError, type Errors } from "./accuracy";
import type { Doubles } from "./decomposition";
import type { SvdResult, SvdSpec } from "./prepare";
import { spectrumOf, type Spectrum } from "./spectrum";

const VARIANTS = {
  "as-written": {
    label: "Plain",
    description:
      "Golub and Reinsch's method as a textbook gives it, in JavaScript, on row-major arrays.",
    backend: "js",
  },
  tuned: {
    label: "Tuned",
    description:
      "The same method on columns in order, with vector kernels, rotations applied in batches, and QR first for a tall or wide matrix.",
    backend: "wasm",
  },
} as const;

interface Found extends Verdict {
  check: Errors & { variant: string; label: string; allowed: number };
  /** Of the matrix, or the slice, that the variant was given. */
  spectrum: Spectrum;
}

/** Keeps one run of the plain method to about half a second. */
const PLAIN_BUDGET = 320 ** 3;

/** What the time of an SVD grows with: the longer side times the square of the shorter. */
function workOf({ rows, columns }: Doubles): number {
  return rows * columns * Math.min(rows, columns);
}

/** The leading block that the plain method has time for: the matrix itself, if it is small. */
export function plainSlice(matrix: Doubles): Doubles {
  const share = Math.min(1, PLAIN_BUDGET / workOf(matrix));
  const [rows, columns] = [matrix.rows, matrix.columns].map((side) => ({
    from: 0,
    count: Math.ceil(side * Math.cbrt(share)),
  }));
  return blockOf(matrix, rows, columns);
}

/** The benchmark of one SVD, in which the plain method is given only `slice`. `dtype` is the file's. */
export function svdPlan(
  whole: Doubles,
  slice: Doubles,
  dtype: string,
): Plan<SvdSpec["id"], SvdSpec, SvdResult, Found> {
  return {
    variants: VARIANTS,
    job: () => "SVD with vectors",

    workload(id) {
      const matrix = id === "tuned" ? whole : slice;
      const part = { unit: "units of work", size: workOf(matrix), of: workOf(whole) };
      return { specs: [{ id, matrix }], ...(slice !== whole && { slice: part }) };
    },

    check({ id, label, specs: [{ matrix }] }, [{ result }]) {
      const check = {
        variant: id,
        label,
        reconstruction: roundToDigits(result.reconstruction, 2),
        orthogonality: roundToDigits(result.orthogonality, 2),
        allowed: roundToDigits(allowedError(matrix), 2),
      };
      const { agrees, counters, s } = result;
      return { agrees, counters, check, spectrum: spectrumOf(matrix, s, dtype) };
    },
  };
}
