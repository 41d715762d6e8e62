import { loadProduct, productPlan, whyNotOnGpu } from "../../domains/linalg/matmul";
import { Benchmark } from "../../engine/benchmark/benchmark";
import { measureCeilings } from "../../engine/ceilings/measure";
import { formatParameter, formatPercent } from "../../report/format";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = async (run, files, params) => {
  run.stage(files.length > 0 ? "Reading the matrices" : "Drawing random matrices");
  run.pool.start(run.pool.size);
  const { product, input, notes } = await loadProduct(files, params);
  run.emit({ type: "input", input });

  const benchmark = new Benchmark(run, productPlan(product), params.samples);
  const unfit = whyNotOnGpu(input);
  if (unfit) run.caveat(`The GPU variant was skipped: ${unfit}.`);
  const checked = await benchmark.measure(benchmark.ids.filter((id) => id !== "gpu" || !unfit));
  for (const { check } of checked.filter(({ agrees }) => agrees === null)) {
    run.caveat(
      `“${check.label}” is off by ${formatPercent(check.error)}, which rounding can do to such long sums in ${input.dtype}. To check it, set ${formatParameter("Precision", "dtype", "float64")}.`,
    );
  }
  const answer: Parts["answer"] = {
    shape: [input.m, input.n],
    checks: checked.map(({ check }) => check),
    ...checked.find(({ summary }) => summary)?.summary,
    notes,
  };
  run.emit({ type: "answer", answer });
  if (run.pool.size > 1) await benchmark.sweepWorkers(["tuned"]);
  await measureCeilings(run);
  return { input, answer };
};
