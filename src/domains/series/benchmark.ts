import { toleranceAfter } from "../../analysis/rounding";
import { sum } from "../../analysis/statistics";
import {
  smallerSizes,
  verdictOnError,
  type Compared,
  type Plan,
} from "../../engine/benchmark/plan";
import { cut, cutValues, shares, type Block, type Floats, type Problem } from "./paths";
import { errorOf, finalsOf } from "./reference";
import { sliceFor, VARIANTS, type VariantId } from "./variants";

export interface Spec {
  id: VariantId;
  problem: Problem;
  /** Where `problem` lies in the whole input. */
  block: Block;
}

/** The benchmark of the moving average. `reference` is what every variant should compute. */
export function averagesPlan(
  problem: Problem,
  reference: Float64Array,
): Plan<VariantId, Spec, Floats, Compared> {
  const largest = sliceFor("tuned", problem);
  // In the size sweep many paths become fewer, which is what starves a GPU. Few become shorter.
  const swept = largest.paths >= 64 ? "paths" : "steps";
  const expected = finalsOf(reference, problem);
  return {
    variants: VARIANTS,
    job: () => "The moving average",
    mostWorkers: problem.paths,
    obstacleTo: (workers) =>
      largest.paths < workers ? "there are fewer paths than workers" : null,
    sizes: smallerSizes(largest[swept], swept === "paths" ? 1 : 64),

    workload(id, { workers, size, ...gpu }) {
      const slice = sliceFor(id, size ? { ...largest, [swept]: size } : problem, gpu);
      const blocks = shares(slice, Math.min(workers, slice.paths));
      return {
        specs: blocks.map((block) => ({ id, block, problem: cut(problem, block) })),
        slice: { unit: "values", size: slice.paths * slice.steps, of: reference.length },
      };
    },

    check(variant, trials) {
      const { specs } = variant;
      const [{ counts, result }] = trials;
      const errors = specs.map((spec, worker) =>
        errorOf(trials[worker].result, cutValues(reference, problem, spec.block), spec.problem),
      );
      const precision = counts ? "float32" : "float64";
      // Every step rounds, and the average remembers about 1 / alpha of them.
      const remembered = Math.min(specs[0].block.steps, 1 / problem.alpha);
      const tolerance = toleranceAfter(remembered, precision);
      const size = sum(specs.map((spec) => spec.problem.values.length));
      // A subtraction, a multiplication and an addition; a value and its weight in, an average out.
      const work = { flops: 3 * size, bytes: 8 * size * (problem.weights ? 3 : 2) };
      // A path with no value at all has no average.
      const finals = finalsOf(result, specs[0].problem).map((value, path) =>
        expected[path] === null ? null : value,
      );
      return {
        ...verdictOnError(variant, trials, { precision, tolerance, error: Math.max(...errors) }),
        ...(!counts && { counters: work }),
        // The first paths' last averages, if the variant's slice goes that far.
        ...(specs[0].block.steps === problem.steps && { finals }),
      };
    },
  };
}
