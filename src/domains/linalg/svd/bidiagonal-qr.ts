/** Golub and Kahan's implicit QR iteration, which takes an upper bidiagonal matrix to a diagonal one. */

/** Columns i and j of U, or of V, become c·i + s·j and c·j − s·i. */
export type Rotate = (i: number, j: number, c: number, s: number) => void;

export interface Bidiagonal {
  diagonal: Float64Array;
  /** Element i is in row i and column i + 1. */
  above: Float64Array;
}

const SWEEPS_PER_VALUE = 40;

/** Math.hypot is many times slower, and is needed only near underflow. */
function length(x: number, y: number): number {
  const squares = x * x + y * y;
  return squares > 1e-280 ? Math.sqrt(squares) : Math.hypot(x, y);
}

/** Wilkinson's shift: the eigenvalue of the last 2 × 2 block of BᵀB that is nearer its corner. */
function shiftOf({ diagonal: d, above: e }: Bidiagonal, low: number, high: number): number {
  const upper = d[high - 1] ** 2 + (high - 1 > low ? e[high - 2] ** 2 : 0);
  const lower = d[high] ** 2 + e[high - 1] ** 2;
  const beside = d[high - 1] * e[high - 1];
  const half = (upper - lower) / 2;
  return lower - beside ** 2 / (half + (half < 0 ? -1 : 1) * length(half, beside));
}

/** Makes a bulge at the top of the block, and chases it out at the bottom. */
function sweep(matrix: Bidiagonal, low: number, high: number, inU: Rotate, inV: Rotate): void {
  const { diagonal: d, above: e } = matrix;
  let kept = d[low] ** 2 - shiftOf(matrix, low, high);
  let bulge = d[low] * e[low];
  for (let i = low; i < high; i++) {
    let r = length(kept, bulge);
    let c = r === 0 ? 1 : kept / r;
    let s = r === 0 ? 0 : bulge / r;
    if (i > low) e[i - 1] = r;
    kept = c * d[i] + s * e[i];
    e[i] = c * e[i] - s * d[i];
    bulge = s * d[i + 1];
    d[i + 1] *= c;
    inV(i, i + 1, c, s);

    r = d[i] = length(kept, bulge);
    c = r === 0 ? 1 : kept / r;
    s = r === 0 ? 0 : bulge / r;
    kept = c * e[i] + s * d[i + 1];
    d[i + 1] = c * d[i + 1] - s * e[i];
    if (i + 1 < high) {
      bulge = s * e[i + 1];
      e[i + 1] *= c;
    }
    inU(i, i + 1, c, s);
  }
  e[high - 1] = kept;
}

/**
 * With a zero on the diagonal, the element beside it can be rotated away: along its row to `end`
 * if that lies below, and otherwise up its column.
 */
function clearBeside(
  { diagonal: d, above: e }: Bidiagonal,
  zero: number,
  end: number,
  rotate: Rotate,
): void {
  const direction = Math.sign(end - zero);
  const next = (i: number): number => (direction > 0 ? i : i - 1);
  let bulge = e[next(zero)];
  d[zero] = e[next(zero)] = 0;
  for (let i = zero + direction; bulge !== 0; i += direction) {
    const r = length(d[i], bulge);
    const [c, s] = [d[i] / r, bulge / r];
    d[i] = r;
    rotate(i, zero, c, s);
    if (i === end) return;
    bulge = -s * e[next(i)];
    e[next(i)] *= c;
  }
}

/** Leaves the singular values on the diagonal, each within rounding of the largest. */
export function diagonalise(matrix: Bidiagonal, inU: Rotate, inV: Rotate): void {
  const { diagonal: d, above: e } = matrix;
  const norm = d.reduce((most, value, i) => Math.max(most, Math.abs(value), Math.abs(e[i])), 0);
  const isNothing = (value: number): boolean => Math.abs(value) <= Number.EPSILON * norm;
  let sweepsLeft = SWEEPS_PER_VALUE * d.length;
  for (let high = d.length - 1; high > 0;) {
    if (isNothing(e[high - 1])) {
      high--;
      continue;
    }
    if (sweepsLeft-- === 0) throw new Error("The QR iteration did not converge.");
    let low = high - 1;
    while (low > 0 && !isNothing(e[low - 1])) low--;
    let zero = high;
    while (zero >= low && !isNothing(d[zero])) zero--;
    if (zero < low) sweep(matrix, low, high, inU, inV);
    else if (zero < high) clearBeside(matrix, zero, high, inU);
    else clearBeside(matrix, zero, low, inV);
  }
}
