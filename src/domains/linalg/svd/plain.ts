/** Golub and Reinsch's SVD as a textbook gives it: a step at a time, on row-major arrays. */
import { diagonalise, type Rotate } from "./bidiagonal-qr";
import { NEGLIGIBLE_SQUARES, STAGES, type Doubles, type Method } from "./decomposition";

/** The matrix I − tau · vector · vectorᵀ, which takes the vector it was made from to (head, 0, 0, …). */
interface Reflector {
  vector: Float64Array;
  tau: number;
  head: number;
}

function reflectorOf(
  values: Float64Array,
  start: number,
  stride: number,
  length: number,
): Reflector {
  const vector = new Float64Array(length);
  let squares = 0;
  for (let i = 0; i < length; i++) squares += (vector[i] = values[start + i * stride]) ** 2;
  if (squares < NEGLIGIBLE_SQUARES) return { vector, tau: 0, head: 0 };
  const head = (vector[0] < 0 ? 1 : -1) * Math.sqrt(squares);
  vector[0] -= head;
  return { vector, tau: -1 / (head * vector[0]), head };
}

function reflect(
  { vector, tau }: Reflector,
  values: Float64Array,
  start: number,
  stride: number,
): void {
  let dot = 0;
  for (let i = 0; i < vector.length; i++) dot += vector[i] * values[start + i * stride];
  dot *= tau;
  for (let i = 0; i < vector.length; i++) values[start + i * stride] -= dot * vector[i];
}

function identity(rows: number, columns: number): Doubles {
  const values = new Float64Array(rows * columns);
  for (let i = 0; i < columns; i++) values[i * columns + i] = 1;
  return { rows, columns, values };
}

function rotateColumns(
  { columns, values }: Doubles,
  i: number,
  j: number,
  c: number,
  s: number,
): void {
  for (let row = 0; row < values.length; row += columns) {
    const x = values[row + i];
    const y = values[row + j];
    values[row + i] = c * x + s * y;
    values[row + j] = c * y - s * x;
  }
}

export const plain: Method = ({ rows: m, columns: n, values }, step) => {
  const matrix = { diagonal: new Float64Array(n), above: new Float64Array(n) };
  const left: Reflector[] = [];
  const right: Reflector[] = [];
  let flops = 0;

  step(STAGES.bidiagonalise, () => {
    for (let k = 0; k < n; k++) {
      left[k] = reflectorOf(values, k * n + k, n, m - k);
      matrix.diagonal[k] = left[k].head;
      if (k === n - 1) break;
      for (let j = k + 1; j < n; j++) reflect(left[k], values, k * n + j, n);
      right[k] = reflectorOf(values, k * n + k + 1, 1, n - k - 1);
      matrix.above[k] = right[k].head;
      for (let i = k + 1; i < m; i++) reflect(right[k], values, i * n + k + 1, 1);
      flops += 4 * (n - k - 1) * (2 * (m - k) - 1);
    }
  });

  const [u, v] = [identity(m, n), identity(n, n)];
  step(STAGES.form, () => {
    for (let k = n - 1; k >= 0; k--) {
      for (let j = k; j < n; j++) reflect(left[k], u.values, k * n + j, n);
      for (let j = k + 1; j < n; j++) reflect(right[k], v.values, (k + 1) * n + j, n);
      flops += 4 * ((m - k) * (n - k) + (n - k - 1) ** 2);
    }
  });

  const within =
    (vectors: Doubles): Rotate =>
    (i, j, c, s) => {
      rotateColumns(vectors, i, j, c, s);
      flops += 6 * vectors.rows;
    };
  step(STAGES.iterate, () => diagonalise(matrix, within(u), within(v)));
  return { u, s: matrix.diagonal, v, flops };
};
