import { seededNormal } from "../../engine/normal";
import { RESPONSE_HEADING } from "../../io/looks-numeric";
import { MAX_VALUES, readNumericTable, type NumericTable } from "../../io/numeric-table";
import type { InputFile } from "../../io/sniff";
import { formatCount, formatNames, formatParameter, quote } from "../../report/format";
import { fileError, InputError } from "../../report/input-error";
import { MAX_PREDICTORS, type Data, type Point } from "./model";

export interface Source {
  data: Data;
  response: string;
  predictors: string[];
  rowsWithGaps: number;
  leftOut: string[];
}

type Simulation = Record<"rows" | "predictors" | "seed", number>;

interface ReadOptions {
  /** Its path in an HDF5 file. */
  dataset?: string;
  /** Its column's name or number. */
  response?: string;
}

/** Squares of larger values, summed, would overflow float64. */
const LARGEST_VALUE = 1e100;

/** X is standard normal, and y = X * 2 * beta + noise, with beta = (1, −1/2, 1/3, …) and sigma = 1. */
export function simulateData({ rows, predictors, seed }: Simulation): Source {
  if (rows * (predictors + 1) > MAX_VALUES) {
    throw new InputError(
      `${formatParameter("Rows", "rows")} × (${formatParameter("Predictors", "predictors")} + 1) is above the limit of ${formatCount(MAX_VALUES)} numbers.`,
    );
  }
  const normal = seededNormal(seed);
  const x = new Float64Array(rows * predictors);
  const y = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    y[row] = normal();
    for (let k = 0; k < predictors; k++) {
      x[k * rows + row] = normal();
      y[row] += (x[k * rows + row] * (k % 2 ? -2 : 2)) / (k + 1);
    }
  }
  const names = Array.from({ length: predictors }, (_, k) => `x${k + 1}`);
  const data = { rows, predictors, x, y };
  return { data, response: "y", predictors: names, rowsWithGaps: 0, leftOut: [] };
}

function responseColumn(file: string, { names, columns }: NumericTable, wanted?: string): number {
  if (wanted === undefined) {
    const named = names?.findIndex((name) => RESPONSE_HEADING.test(name)) ?? -1;
    return named < 0 ? columns - 1 : named;
  }
  if (names?.includes(wanted)) return names.indexOf(wanted);
  if (/^[1-9]\d*$/.test(wanted) && Number(wanted) <= columns) return Number(wanted) - 1;
  const known = names ? formatNames(names, 10) : `numbered 1 to ${columns}`;
  const cause = `the response ${quote(wanted)} is not among its columns of numbers: they are ${known}.`;
  throw fileError(file, null, cause);
}

/** The rows with no gap, as R's `lm` would keep them. */
function completeRows(file: string, table: NumericTable): number[] {
  const { rows, columns, values } = table;
  const kept: number[] = [];
  for (let row = 0; row < rows; row++) {
    let complete = true;
    for (let column = 0; column < columns; column++) {
      const value = values[row * columns + column];
      if (Math.abs(value) > LARGEST_VALUE) {
        const cause = `${value} is too large for a regression.`;
        throw fileError(file, table.placeOf(row, column), cause);
      }
      complete &&= !Number.isNaN(value);
    }
    if (complete) kept.push(row);
  }
  if (kept.length >= 2) return kept;
  const empty = table.names?.find((_, column) =>
    values.every((value, at) => at % columns !== column || Number.isNaN(value)),
  );
  const why = empty === undefined ? "" : ` Remove ${quote(empty)}, which is empty.`;
  throw fileError(file, null, `fewer than two rows have a number in every column.${why}`);
}

export async function readData(file: InputFile, options: ReadOptions): Promise<Source> {
  const { name } = file.ref;
  const table = await readNumericTable(file, {
    dataset: options.dataset,
    withColumn: (vector) =>
      options.response === undefined ? RESPONSE_HEADING.test(vector) : vector === options.response,
  });
  const { columns, values } = table;
  if (columns < 2 || columns > MAX_PREDICTORS + 1) {
    const cause = `a regression needs a response and 1 to ${MAX_PREDICTORS} predictors, but its columns of numbers come to ${formatCount(columns)}.`;
    throw fileError(name, null, cause);
  }
  const response = responseColumn(name, table, options.response);
  const others = Array.from({ length: columns }, (_, column) => column).filter(
    (column) => column !== response,
  );
  const kept = completeRows(name, table);
  const columnOf = (column: number): Float64Array =>
    new Float64Array(kept).map((row) => values[row * columns + column]);
  const x = new Float64Array(kept.length * others.length);
  for (const [k, column] of others.entries()) x.set(columnOf(column), k * kept.length);
  const nameOf = (column: number): string => table.names?.[column] ?? `column ${column + 1}`;
  return {
    data: { rows: kept.length, predictors: others.length, x, y: columnOf(response) },
    response: nameOf(response),
    predictors: others.map(nameOf),
    rowsWithGaps: table.rows - kept.length,
    leftOut: table.dropped,
  };
}

/** Values of the parameters, spread as a sampler's first ones are. The last depends on the seed alone. */
export function pointsFor(
  predictors: number,
  { evaluations, seed }: Record<"evaluations" | "seed", number>,
): Point[] {
  const normal = seededNormal(~seed);
  return Array.from({ length: evaluations }, () => ({
    beta: Array.from({ length: predictors }, normal),
    sigma: Math.exp(normal() / 2),
    gamma: Math.exp(normal() / 2),
  })).toReversed();
}
