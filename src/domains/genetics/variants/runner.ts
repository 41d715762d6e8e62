import type { Tracer } from "../../../engine/tracer";
import type { Slice } from "../scan/slice";
import { blockRanges } from "../statistics/jackknife";
import { sumsFrom, TERMS, type Sums } from "../statistics/sums";
import { compileScript } from "./compiled";
import { Replicate } from "./replicate";
import { runScript } from "./script";
import { TunedMatrix } from "./tuned";

export type ScriptVariant = "as-written" | "compiled" | "frequencies-once";

export interface ScriptResult {
  counters: { frequencyPasses: number; distinctFrequencies: number; temporaryArrays: number };
  values: number[];
}

/** As a first script has it: every pair of columns, compared site by site. */
function nearestPairAsWritten({ matrix, bounds }: Slice, sites: number): number {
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

  script(variant: ScriptVariant, repeats: number, all: boolean): ScriptResult {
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

  nearestPair(tuned: boolean, sites: number, repeats: number): number {
    return this.tracer.span(
      tuned ? "pack, transpose and popcount" : "compare pairs site by site",
      () =>
        repeat(repeats, () =>
          tuned ? this.kernels.nearestPair(sites) : nearestPairAsWritten(this.slice, sites),
        ),
    );
  }
}
