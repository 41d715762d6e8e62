import { formatCount, formatNames } from "../../report/format";
import { fileError } from "../../report/input-error";

/** 400 MB as float64. */
export const MAX_VALUES = 50_000_000;

export interface NumericTable {
  rows: number;
  columns: number;
  names: string[] | null;
  /** Row-major, with NaN for gaps. */
  values: Float64Array;
  /** Columns left out since they hold dates, text or row numbers. */
  dropped: string[];
  /** Of series in text: each row's date or time, as it is written. */
  labels?: string[];
  /** How the file stores its numbers, as NumPy names it. Text counts as float64. */
  dtype: string;
  /** Where a value stands in the file, for a message. Indices count from 0. */
  placeOf(row: number, column: number): string;
}

export interface TableOptions {
  /** A path in an HDF5 file. It is needed only where the file holds several tables. */
  dataset?: string;
  /** Rows are times: a first column of times is no series, and a row of empty cells is a gap. */
  asSeries?: boolean;
  /** In HDF5, a vector beside the table whose name passes this test becomes its last column. */
  withColumn?(name: string): boolean;
}

/** What to tell the user of a table's `dropped` columns. */
export function leftOutNotes(dropped: readonly string[]): string[] {
  return dropped.length > 0 ? [`Left out, as dates, text or empty: ${formatNames(dropped)}.`] : [];
}

export function requireFits(file: string, place: string | null, values: number): void {
  if (values <= MAX_VALUES) return;
  const cause = `it holds more than the limit of ${formatCount(MAX_VALUES)} numbers. Use a part of it.`;
  throw fileError(file, place, cause);
}

/** An array of one dimension is a single column. */
export function tableShape(
  file: string,
  place: string | null,
  shape: readonly number[],
): Pick<NumericTable, "rows" | "columns" | "names" | "dropped" | "placeOf"> {
  const [rows, columns = 1] = shape;
  if (shape.length < 1 || shape.length > 2 || rows * columns === 0) {
    const cause = `expected rows and columns of numbers, but its shape is (${shape.join(", ")}).`;
    throw fileError(file, place, cause);
  }
  requireFits(file, place, rows * columns);
  const placeOf = (...index: number[]): string =>
    `${place ?? "element "}[${index.slice(0, shape.length).join(", ")}]`;
  return { rows, columns, names: null, dropped: [], placeOf };
}
