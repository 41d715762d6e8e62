import type { Runnable, VariantContext } from "../../../engine/benchmark/tasks";
import { evenShares } from "../../../engine/shares";
import type { Tracer } from "../../../engine/tracer";
import type { Slice } from "../scan/slice";
import { blockRanges } from "../statistics/jackknife";
import { sumsFrom, TERMS, totalOf, type Sums } from "../statistics/sums";
import type { VariantId } from "./catalogue";
import { compileScript } from "./compiled";
import { countOnGpu, nearestPairOnGpu } from "./gpu";
import { Replicate } from "./replicate";
import { runScript } from "./script";
import { TunedMatrix } from "./tuned";

/** A variant on the first `sites` sites, as run by one of `workers` workers. */
export interface Spec {
  id: VariantId;
  sites: number;
  worker: number;
  workers: number;
}

export interface Result {
  values?: number[];
  /** From the script. */
  counters?: Record<string, number>;
  /** From the tuned kernel, in place of `values`: this worker's part of each jackknife block. */
  blocks?: Sums[];
  /** From the GPU, which may be given fewer sites than the rest: the tuned `values` for those. */
  expected?: number[];
}

/** As a first script has it: every pair of columns, compared site by site. */
function nearestPairAsWritten({ matrix, sites, bounds }: Slice): number {
  const width = bounds[4];
  let fewest = Infinity;
  for (let x = bounds[1]; x < bounds[2]; x++) {
    for (let y = bounds[2]; y < bounds[3]; y++) {
      let differences = 0;
      for (let row = 0; row < sites * width; row += width) {
        differences += Number(matrix[row + x] !== matrix[row + y]);
      }
      fewest = Math.min(fewest, differences);
    }
  }
  return fewest;
}

function repeat<T>(times: number, work: () => T): T {
  for (let done = 1; done < times; done++) work();
  return work();
}

/** Runs the variants in one worker, on its copy of the slice. */
export class VariantRunner {
  private readonly kernels: TunedMatrix;
  private compiled?: (all: boolean) => number[];

  constructor(
    private readonly slice: Slice,
    private readonly tracer: Tracer,
  ) {
    this.kernels = new TunedMatrix(slice);
  }

  async prepare(spec: Spec, context: VariantContext): Promise<Runnable<Result>> {
    const { slice } = this;
    if (spec.id !== "gpu" && spec.id !== "rndmin-gpu") {
      let result: Result;
      return {
        run: () => (result = this.onCpu(spec, 1, true)),
        repeat: (times) => this.onCpu(spec, times, false),
        result: () => result,
      };
    }
    const isCount = spec.id === "gpu";
    const { run, result } = await (isCount ? countOnGpu : nearestPairOnGpu)(slice, context);
    const sums = isCount && totalOf(this.tuned(0, slice.sites));
    const expected = sums ? TERMS.map((term) => sums[term]) : [this.nearestPair(true, 1)];
    return { run, result: () => ({ values: result(), expected }) };
  }

  /** With `all`, the script also computes the statistics that are checked but not timed. */
  private onCpu({ id, sites, worker, workers }: Spec, repeats: number, all: boolean): Result {
    if (id === "tuned" || id === "tuned-workers") {
      const { from, count } = evenShares(repeats * sites, workers)[worker];
      return { blocks: this.tuned(from, from + count) };
    }
    if (id === "rndmin-as-written" || id === "rndmin-tuned")
      return { values: [this.nearestPair(id === "rndmin-tuned", repeats)] };
    return this.script(id, repeats, all);
  }

  private script(variant: VariantId, repeats: number, all: boolean): Result {
    const { slice, tracer } = this;
    const bounds = Int32Array.from(slice.bounds);
    const remember = variant === "frequencies-once";
    const once =
      variant === "compiled"
        ? (this.compiled ??= compileScript(slice, tracer))
        : () => runScript(new Replicate(slice.matrix, slice.sites, bounds, tracer, remember), all);
    const [frequencyPasses, distinctFrequencies, temporaryArrays, ...values] = repeat(repeats, () =>
      once(all),
    );
    return { counters: { frequencyPasses, distinctFrequencies, temporaryArrays }, values };
  }

  /**
   * The sums of each jackknife block over a stretch of the slice laid end to end, as replicates
   * would be: `from` and `to` may lie many slices in.
   */
  tuned(from: number, to: number): Sums[] {
    const { sites } = this.slice;
    const blocks = blockRanges(sites).map((range) => ({
      range,
      total: new Float64Array(TERMS.length),
    }));
    this.tracer.span("pack, count and sum", () => {
      for (let origin = from - (from % sites); origin < to; origin += sites) {
        for (const { range, total } of blocks) {
          const first = Math.max(range.from, from - origin);
          const last = Math.min(range.to, to - origin);
          if (first < last) this.kernels.addSums(first, last, total);
        }
      }
    });
    return blocks.map(({ total }) => sumsFrom((_, index) => total[index]));
  }

  private nearestPair(tuned: boolean, repeats: number): number {
    const { slice, kernels } = this;
    return this.tracer.span(
      tuned ? "pack, transpose and popcount" : "compare pairs site by site",
      () =>
        repeat(repeats, () =>
          tuned ? kernels.nearestPair(slice.sites) : nearestPairAsWritten(slice),
        ),
    );
  }
}
