import { toleranceAfter } from "../../analysis/rounding";
import { sum } from "../../analysis/statistics";
import {
  smallerSizes,
  verdictOnError,
  type Compared,
  type Plan,
} from "../../engine/benchmark/plan";
import { evenShares } from "../../engine/shares";
import { addSums, cutRows, densityOf, errorOf } from "./model";
import type { Data, Density, Design, Point, Sums } from "./model";
import { JOBS, VARIANTS, type VariantId } from "./variants";

export { predictPlacements } from "./gpu/predicted";

export interface Spec {
  id: VariantId;
  data: Data;
  points: Point[];
}

/** Numbers that a variant is timed on, since each has its own copy; and fewer on a software GPU. */
const MOST_VALUES = { real: 12e6, software: 5e4 };

function mostRows({ rows, predictors }: Data, software: boolean): number {
  const fitting = MOST_VALUES[software ? "software" : "real"] / (predictors + 1);
  return Math.min(rows, 1000 * Math.floor(fitting / 1000));
}

/** The benchmark of the gradient at `points`. `references` are the right answers at the last. */
export function gradientPlan(
  data: Data,
  points: Point[],
  references: Record<Design, Density>,
): Plan<VariantId, Spec, Sums, Compared> {
  const last = points.slice(-1);
  const evaluations = points.length;
  const specsOf = (id: VariantId, rows: number, workers: number, at: Point[]): Spec[] =>
    evenShares(rows, workers).map(({ from, count }) => ({
      id,
      data: cutRows(data, from, count),
      points: at,
    }));
  return {
    variants: VARIANTS,
    job: (id) => JOBS[VARIANTS[id].design],
    mostWorkers: data.rows,
    sizes: smallerSizes(mostRows(data, false), 256),
    // On all the rows, since float32's error grows with them.
    checkedOn: (id, { workers }) => specsOf(id, data.rows, workers, last),

    workload(id, { workers, software, size = Infinity }) {
      const rows = Math.min(size, mostRows(data, software));
      const slice = { unit: "rows", size: rows, of: data.rows };
      // A sampler needs each gradient before it can ask for the next, so the workers meet every time.
      return id === "tuned-workers"
        ? { slice, specs: specsOf(id, rows, workers, last), calls: evaluations }
        : { slice, specs: specsOf(id, rows, 1, points) };
    },

    check(variant, trials) {
      const { design, backend } = VARIANTS[variant.id];
      const sums = addSums(trials.map(({ result }) => result));
      const found = densityOf(sums, data.rows, last[0], design);
      const error = errorOf(found, references[design], data.rows);
      const precision = backend === "webgpu" ? "float32" : "float64";
      // The CPU adds the rows one by one. The shader keeps every sum short.
      const tolerance = backend === "webgpu" ? undefined : toleranceAfter(data.rows, precision);
      const rows = evaluations * sum(variant.specs.map((spec) => spec.data.rows));
      // What the model needs at the least: X and y read once, a residual, and its sums.
      const work = {
        flops: rows * (4 * data.predictors + 2),
        bytes: rows * (8 * data.predictors + 8),
      };
      const isOnRoofline = design === "doubled" && !trials[0].counts;
      return {
        ...verdictOnError(variant, trials, { precision, error, tolerance }),
        counters: { evaluations, ...(isOnRoofline && work) },
        // The log density and then the gradient, at the last point and on all rows.
        finals: [found.logDensity, ...found.gradient].map((value) =>
          Number.isFinite(value) ? value : null,
        ),
      };
    },
  };
}
