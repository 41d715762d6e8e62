/** Checks and times the ways to compute the statistics, on a slice of the user's sites. */
import { Benchmark } from "../../engine/benchmark/benchmark";
import { smallerSizes, type Plan, type Verdict } from "../../engine/benchmark/plan";
import type { Run } from "../../engine/run";
import { onEachWorker } from "../../engine/schedule";
import type { Variant } from "../../report/schema";
import type { Slice } from "./scan/slice";
import { totalOf } from "./statistics/sums";
import type { GenotypeTasks } from "./tasks";
import { agreement, checkedValues } from "./variants/agreement";
import { VARIANTS, type VariantId } from "./variants/catalogue";
import type { Result, Spec } from "./variants/runner";

export type { VariantId };

/** Keeps one run of the pair-by-pair loop to about a tenth of a second. */
const MAX_COMPARISONS = 5e7;
/** A software GPU proves the answers and counts on a small part as well as on a large one. */
const SOFTWARE_SHARE = { cells: 5e4, comparisons: 2e6 };

/** A variant on the CPU gets its verdict later, once all their `values` are known. */
type Found = Verdict & { values?: number[] };
type SliceBenchmark = Benchmark<VariantId, Spec, Result, Found>;

const isRndMin = (id: VariantId): boolean => VARIANTS[id].job === "RNDmin";
const isFive = (id: VariantId): boolean => !isRndMin(id);

function planFor({ sites: all, bounds }: Slice): Plan<VariantId, Spec, Result, Found> {
  const pairs = (bounds[2] - bounds[1]) * (bounds[3] - bounds[2]);
  function mostSites(id: VariantId, software: boolean): number {
    if (isRndMin(id))
      return Math.ceil((software ? SOFTWARE_SHARE.comparisons : MAX_COMPARISONS) / pairs);
    return software ? Math.ceil(SOFTWARE_SHARE.cells / bounds[4]) : all;
  }
  return {
    variants: VARIANTS,
    job: (id) => VARIANTS[id].job,
    sizes: smallerSizes(all, 64),

    workload(id, { software, size = all, ...offered }) {
      const sites = Math.min(size, mostSites(id, software));
      // The script knows nothing of workers: however many there are, one does it all.
      const workers = id === "tuned-workers" ? offered.workers : 1;
      return {
        specs: Array.from({ length: workers }, (_, worker) => ({ id, sites, worker, workers })),
        slice: { unit: "sites", size: sites, of: null },
      };
    },

    check({ id }, trials) {
      const { values = [], expected, blocks, counters } = trials[0].result;
      if (expected) return { agrees: agreement([expected, values])[0] };
      if (!blocks) return { agrees: null, values, counters: isRndMin(id) ? { pairs } : counters };
      const shares = trials.map(({ result }) => result.blocks ?? []);
      const joined = blocks.map((_, block) => totalOf(shares.map((share) => share[block])));
      return { agrees: null, values: checkedValues(joined, all) };
    },
  };
}

/** Gives every worker the slice. */
export async function benchmarkOn(
  run: Run<GenotypeTasks>,
  slice: Slice,
  rounds: number,
): Promise<SliceBenchmark> {
  const { pool } = run;
  await onEachWorker(pool.size, (worker) => pool.call(worker, "Set up", "loadSlice", slice));
  return new Benchmark(run, planFor(slice), rounds);
}

async function measure(
  benchmark: SliceBenchmark,
  ids: VariantId[],
  stage?: string,
): Promise<Variant[]> {
  const checked = await benchmark.check(ids);
  const onCpu = checked.filter(({ values }) => values);
  const agrees = agreement(onCpu.map(({ values = [] }) => values));
  for (const [index, each] of onCpu.entries()) each.agrees = agrees[index];
  return benchmark.time(checked, stage);
}

export function measureFiveStatistics(benchmark: SliceBenchmark): Promise<Variant[]> {
  return measure(benchmark, benchmark.ids.filter(isFive));
}

/** Only for a slice in which P2 and P3 have whole haplotypes. */
export function measureRndMin(benchmark: SliceBenchmark): Promise<Variant[]> {
  return measure(benchmark, benchmark.ids.filter(isRndMin), "Timing RNDmin");
}

/** Finds the number of sites from which the GPU pays for the five statistics. */
export function sweepSites(benchmark: SliceBenchmark): Promise<void> {
  return benchmark.sweepSizes(benchmark.ids.filter(isFive));
}
