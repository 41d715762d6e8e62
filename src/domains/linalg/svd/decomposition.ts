import type { VariantContext } from "../../../engine/benchmark/tasks";
import { largestMagnitude, transposed, type Matrix } from "../matrix";

export type Doubles = Matrix<Float64Array>;

/** A = U diag(s) Vᵀ, with min(rows, columns) singular values, the largest first. */
export interface Decomposition {
  u: Doubles;
  s: Float64Array;
  v: Doubles;
  /** Additions and multiplications that it took. */
  flops: number;
}

export type Step = VariantContext["step"];

export const STAGES = {
  qr: "QR factorisation",
  bidiagonalise: "reduce to bidiagonal",
  form: "form U and V",
  iterate: "QR iteration",
  rotate: "rotate U and V",
  expand: "multiply by Q",
};

/** For a matrix no wider than tall, whose largest value is near 1. `s` may have any order and sign. */
export type Method = (a: Doubles, step: Step) => Decomposition;

/** A sum of squares below this is nothing beside values near 1, and too near underflow to divide by. */
export const NEGLIGIBLE_SQUARES = 1e-200;

/** A power of two near the largest value, so that dividing by it rounds nothing. */
export function scaleOf(values: Float64Array): number {
  const most = largestMagnitude(values);
  return most === 0 ? 1 : 2 ** Math.min(1023, Math.floor(Math.log2(most)));
}

export function divided({ rows, columns, values }: Doubles, scale: number): Doubles {
  const quotients = new Float64Array(values.length);
  for (let index = 0; index < values.length; index++) quotients[index] = values[index] / scale;
  return { rows, columns, values: quotients };
}

function reorderColumns(
  { rows, columns, values }: Doubles,
  order: number[],
  signs: number[],
): void {
  const before = new Float64Array(columns);
  for (let start = 0; start < rows * columns; start += columns) {
    for (let column = 0; column < columns; column++) before[column] = values[start + column];
    for (let column = 0; column < columns; column++) {
      values[start + column] = signs[column] * before[order[column]];
    }
  }
}

/** The thin SVD of a matrix of any shape and scale. */
export function decompose(
  a: Doubles,
  method: Method,
  step: Step = (_, work) => work(),
): Decomposition {
  const scale = scaleOf(a.values);
  const wide = a.columns > a.rows;
  const { u, s, v, flops } = method(divided(wide ? transposed(a) : a, scale), step);

  const order = [...s.keys()].toSorted((i, j) => Math.abs(s[j]) - Math.abs(s[i]));
  const signs = order.map((index) => (s[index] < 0 ? -1 : 1));
  reorderColumns(u, order, signs.map(Math.abs));
  reorderColumns(v, order, signs);
  const sorted = Float64Array.from(order, (index) => Math.abs(s[index]) * scale);
  return { u: wide ? v : u, s: sorted, v: wide ? u : v, flops };
}
