import { seededNormal } from "../../engine/normal";
import { MAX_VALUES, readNumericTable, type NumericTable } from "../../io/numeric-table";
import type { InputFile } from "../../io/sniff";
import { formatCount, formatParameter } from "../../report/format";
import { fileError, InputError } from "../../report/input-error";
import { disorderOf } from "./dates";
import { stridesOf, type Shape } from "./paths";

export interface Source extends Shape {
  /** With gaps as they came. */
  values: Float64Array;
  nameOf(path: number): string;
  leftOut: string[];
  caveats: string[];
}

/** Whether a row is a time step or a whole path. */
type Layout = "time-by-paths" | "paths-by-time";

interface Simulation {
  paths: number;
  steps: number;
  seed: number;
  layout: Layout;
}

const YEARS = 10;
const DRIFT = 0.05;
const VOLATILITY = 0.2;

const numbered = (path: number): string => `path ${path + 1}`;

/** Geometric Brownian motion from 100, over ten years. A path does not depend on the layout. */
export function simulatePrices({ paths, steps, seed, layout }: Simulation): Source {
  if (paths * steps > MAX_VALUES) {
    throw new InputError(
      `${formatParameter("Paths", "paths")} × ${formatParameter("Time steps", "steps")} is ${formatCount(paths * steps)}, above the limit of ${formatCount(MAX_VALUES)}.`,
    );
  }
  const shape = { paths, steps, pathMajor: layout === "paths-by-time" };
  const stride = stridesOf(shape);
  const normal = seededNormal(seed);
  const trend = ((DRIFT - VOLATILITY ** 2 / 2) * YEARS) / steps;
  const spread = VOLATILITY * Math.sqrt(YEARS / steps);
  const values = new Float64Array(paths * steps);
  const prices = new Float64Array(paths).fill(100);
  for (let step = 0; step < steps; step++) {
    for (let path = 0; path < paths; path++) {
      values[step * stride.time + path * stride.path] = prices[path];
      prices[path] *= Math.exp(trend + spread * normal());
    }
  }
  return { ...shape, values, nameOf: numbered, leftOut: [], caveats: [] };
}

function orderCaveats({ labels = [] }: NumericTable): string[] {
  const disorder = disorderOf(labels);
  if (disorder === null) return [];
  return [
    disorder === "reversed"
      ? "The newest row comes first, so the average runs backwards in time, as it would in pandas. Sort by date to change that."
      : `The dates repeat or go back, first in row ${formatCount(disorder + 1)} of the data. Rows are averaged as they stand: if they hold several series, give each a column, as pandas' pivot does.`,
  ];
}

export async function readSeries(
  file: InputFile,
  { dataset, layout }: { dataset?: string; layout: Layout },
): Promise<Source> {
  const pathMajor = layout === "paths-by-time";
  const table = await readNumericTable(file, { dataset, asSeries: !pathMajor });
  const { rows, columns, names, values, dropped } = table;
  const [paths, steps] = pathMajor ? [rows, columns] : [columns, rows];
  if (steps < 2) {
    const [unit, other] = pathMajor ? ["column", "time-by-paths"] : ["row", "paths-by-time"];
    const cause = `one ${unit} is a single time step. If it is a whole series, set ${formatParameter("Layout", "layout", other)}.`;
    throw fileError(file.ref.name, null, cause);
  }
  if (!values.some(Number.isFinite))
    throw fileError(file.ref.name, null, "every value is missing.");
  const nameOf = names && !pathMajor ? (path: number) => names[path] : numbered;
  const caveats = orderCaveats(table);
  return { paths, steps, pathMajor, values, nameOf, leftOut: dropped, caveats };
}
