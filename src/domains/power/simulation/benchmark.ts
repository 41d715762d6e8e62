import { sum } from "../../../analysis/statistics";
import { Benchmark } from "../../../engine/benchmark/benchmark";
import type { Plan, Verdict } from "../../../engine/benchmark/plan";
import type { BenchmarkTasks } from "../../../engine/benchmark/tasks";
import type { Run } from "../../../engine/run";
import { agreement } from "../../genetics/replicates";
import type { Model } from "./model";
import { VARIANTS, type VariantId, type VariantResult } from "./variants";

const MAX_MATRIX_CELLS = 2e8;

const PLAN: Plan<VariantId, VariantId, VariantResult, Verdict & VariantResult> = {
  variants: VARIANTS,
  job: () => "One replicate: simulation, D, fd, df, D3 and D+",
  workload: (id) => ({ specs: [id] }),
  // The two are compared once both have run.
  check: (_, [{ result }]) => ({ ...result, agrees: null }),
};

export async function timeVariants(
  run: Run<BenchmarkTasks<VariantId, VariantResult>>,
  model: Model,
  rounds: number,
): Promise<void> {
  const benchmark = new Benchmark(run, PLAN, rounds);
  const [tuned] = await benchmark.check(["tuned"]);
  if (tuned.counters.sites * sum(model.haplotypes) > MAX_MATRIX_CELLS) {
    return run.caveat("The variants were not timed: the genotype matrix would be too large.");
  }
  const [asWritten] = await benchmark.check(["as-written"]);
  const [agrees] = agreement([asWritten.values, tuned.values]);
  await benchmark.time([asWritten, tuned].map((checked) => ({ ...checked, agrees })));
}
