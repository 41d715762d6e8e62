/** A product to compute, and the parts of it that a slow variant or one worker takes on. */
import { evenShares, type Range } from "../../../engine/shares";
import { blockOf, randomMatrix, type Matrix } from "../matrix";

export type Dtype = "float32" | "float64";

/** A is m × k and B is k × n. */
export type Sizes = Record<"m" | "k" | "n", number>;
export type Part = Record<keyof Sizes, Range>;

/** Both hold the same type. */
export interface Product {
  a: Matrix;
  b: Matrix;
}

export function dtypeOf({ a }: Product): Dtype {
  return a.values instanceof Float32Array ? "float32" : "float64";
}

export function inPrecision({ rows, columns, values }: Matrix, dtype: Dtype): Matrix {
  return { rows, columns, values: dtype === "float32" ? new Float32Array(values) : values };
}

export function randomProduct({ m, k, n }: Sizes, dtype: Dtype): Product {
  return {
    a: inPrecision(randomMatrix(m, k, 1), dtype),
    b: inPrecision(randomMatrix(k, n, 2), dtype),
  };
}

export function sizesOf({ a, b }: Product): Sizes {
  return { m: a.rows, k: a.columns, n: b.columns };
}

export function multiplications({ m, k, n }: Sizes): number {
  return m * k * n;
}

/** The least traffic there can be: each matrix passes once. */
export function bytesMoved({ m, k, n }: Sizes, dtype: Dtype): number {
  return (m * k + k * n + m * n) * (dtype === "float32" ? 4 : 8);
}

/** Fewer rows, then columns, then terms, none below `least`, until it takes at most `budget`. */
export function shrunk(sizes: Sizes, budget: number, least: number): Sizes {
  const small = { ...sizes };
  for (const side of ["m", "n", "k"] as const) {
    const fitting = Math.floor((small[side] * budget) / multiplications(small));
    small[side] = Math.min(small[side], Math.max(least, fitting));
  }
  return small;
}

/** Bands of the result. A small result of long sums is shared out by its terms instead. */
export function shares(sizes: Sizes, workers: number): Part[] {
  const { m, k, n } = sizes;
  const side = k > 16 * Math.max(m, n) ? "k" : m >= n ? "m" : "n";
  const whole = { m: { from: 0, count: m }, k: { from: 0, count: k }, n: { from: 0, count: n } };
  const ranges = evenShares(sizes[side], Math.min(workers, sizes[side]));
  return ranges.map((range) => ({ ...whole, [side]: range }));
}

export function partOf({ a, b }: Product, { m, k, n }: Part): Product {
  return { a: blockOf(a, m, k), b: blockOf(b, k, n) };
}
