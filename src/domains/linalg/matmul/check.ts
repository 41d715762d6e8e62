/** Freivalds's check: C x against A (B x), which covers every element for the cost of reading it. */
import { EPSILON } from "../../../analysis/rounding";
import { normOf, randomMatrix, type Floats, type Matrix } from "../matrix";
import { dtypeOf, sizesOf, type Dtype, type Product, type Sizes } from "./product";

/** Below this, products lose digits to underflow. */
const SMALLEST = { float32: 1e-33, float64: 1e-150 };

function times({ rows, columns, values }: Matrix, vector: Float64Array): Float64Array {
  const sums = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      sums[row] += values[row * columns + column] * vector[column];
    }
  }
  return sums;
}

/** The worst row's error, as a share of the norms of that row of A and of B. NaN counts as 1. */
export function errorOf(product: Product, c: Floats): number {
  const { a, b } = product;
  const { m, k, n } = sizesOf(product);
  // No weight is near zero, so no column goes unchecked.
  const x = randomMatrix(n, 1, 0).values.map((value) => Math.sign(value) + Math.tanh(value) / 2);
  const expected = times(a, times(b, x));
  const found = times({ rows: m, columns: n, values: c }, x);
  const normB = normOf(b.values);
  const floor = SMALLEST[dtypeOf(product)];
  let worst = 0;
  for (let row = 0; row < m; row++) {
    const scale = normOf(a.values.subarray(row * k, (row + 1) * k)) * normB;
    worst = Math.max(worst, Math.abs(found[row] - expected[row]) / Math.max(scale, floor));
  }
  return worst <= 1 ? worst : 1;
}

/** An error above this is no agreement, even where rounding could have caused it. */
const MOST_ALLOWED = 0.01;

/** What rounding can do to sums of k terms, and to the check's own sums of n. */
export function worstRounding({ k, n }: Sizes, dtype: Dtype): number {
  return (k + 8) * EPSILON[dtype] + n * EPSILON.float64;
}

export function allowedError(sizes: Sizes, dtype: Dtype): number {
  return Math.min(MOST_ALLOWED, worstRounding(sizes, dtype));
}
