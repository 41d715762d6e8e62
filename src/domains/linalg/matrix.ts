import { seededNormal } from "../../engine/normal";
import type { Range } from "../../engine/shares";

export type Floats = Float32Array | Float64Array;

/** Row-major. */
export interface Matrix<Values extends Floats = Floats> {
  rows: number;
  columns: number;
  values: Values;
}

function emptyLike<Values extends Floats>(values: Values, length: number): Values {
  return (
    values instanceof Float32Array ? new Float32Array(length) : new Float64Array(length)
  ) as Values;
}

export function randomMatrix(rows: number, columns: number, seed: number): Matrix<Float64Array> {
  const normal = seededNormal(seed);
  const values = new Float64Array(rows * columns);
  for (let index = 0; index < values.length; index++) values[index] = normal();
  return { rows, columns, values };
}

export function transposed<Values extends Floats>(matrix: Matrix<Values>): Matrix<Values> {
  const { rows, columns, values } = matrix;
  const turned = emptyLike(values, values.length);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      turned[column * rows + row] = values[row * columns + column];
    }
  }
  return { rows: columns, columns: rows, values: turned };
}

/** A copy of a part, or the matrix itself if the part is all of it. */
export function blockOf<Values extends Floats>(
  matrix: Matrix<Values>,
  rows: Range,
  columns: Range,
): Matrix<Values> {
  if (rows.count === matrix.rows && columns.count === matrix.columns) return matrix;
  const values = emptyLike(matrix.values, rows.count * columns.count);
  for (let row = 0, at = 0; row < rows.count; row++) {
    const start = (rows.from + row) * matrix.columns + columns.from;
    for (let column = 0; column < columns.count; column++)
      values[at++] = matrix.values[start + column];
  }
  return { rows: rows.count, columns: columns.count, values };
}

export function largestMagnitude(values: Floats): number {
  let most = 0;
  for (let index = 0; index < values.length; index++)
    most = Math.max(most, Math.abs(values[index]));
  return most;
}

/** The root of the sum of squares, for values far from overflow. */
export function normOf(values: Floats): number {
  let squares = 0;
  for (let index = 0; index < values.length; index++) squares += values[index] * values[index];
  return Math.sqrt(squares);
}
