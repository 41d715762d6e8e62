import { median } from "../../analysis/statistics";
import { Benchmark } from "../../engine/benchmark/benchmark";
import type { Plan, Verdict } from "../../engine/benchmark/plan";
import { measureCeilings } from "../../engine/ceilings/measure";
import type { Run } from "../../engine/run";
import type { Routine } from "../../engine/sampling";
import { roundToDigits } from "../../report/format";
import type { Variant } from "../../report/schema";
import type { RunStudy } from "../runner";
import type { Workload } from "./schemas";
import { isTraining, WORKLOAD_IDS, WORKLOADS, type WorkloadId } from "./workloads";
import type { Parts } from "./study";
import type { Result, Spec, Tasks } from "./tasks";

const SHARE_LABEL = "Finding the share of matrix products";

/** By the second try the code is warm, and the best of the two is the nearer to the truth. */
async function runsIn(seconds: number, routine: Routine): Promise<number> {
  let shortest = Infinity;
  for (let trial = 0; trial < 2; trial++) {
    const start = performance.now();
    await routine(1);
    shortest = Math.min(shortest, (performance.now() - start) / 1000);
  }
  return Math.max(1, Math.round(seconds / Math.max(shortest, 1e-3)));
}

/** Its check also finds what is known of a workload before it is timed, which is enough for the verdict. */
function suitePlan(
  { pool }: Run<Tasks>,
  { kernels, seconds, samples }: Parts["params"],
): Plan<WorkloadId, Spec, Result, Verdict & { workload: Workload }> {
  const backend = kernels === "plain" ? "js" : "wasm";
  const { matmul, svd, cnn, bert } = WORKLOADS;
  return {
    variants: {
      matmul: { ...matmul, backend },
      svd: { ...svd, backend },
      cnn: { ...cnn, backend: "wasm" },
      bert: { ...bert, backend: "wasm" },
    },
    job: (id) => WORKLOADS[id].job,
    workload: (id) => ({ specs: [{ id, kernels }] }),
    async check({ id, routine, keys: [key] }, [{ result }]) {
      const { agrees, counters, loss } = result;
      const runsPerSample = await runsIn(seconds / (samples * WORKLOAD_IDS.length), routine);
      const workload: Workload = { id };
      if (isTraining(id)) {
        const share = await pool.call(0, SHARE_LABEL, "matrixShare", key);
        workload.matrixShare = roundToDigits(share, 2);
        workload.loss = loss && roundToDigits(loss, 5);
      }
      return { agrees, counters, runsPerSample, workload };
    },
  };
}

function withRate(workload: Workload, { seconds, counters }: Variant): Workload {
  const typical = median(seconds);
  return {
    ...workload,
    rate: roundToDigits((counters.examples ?? counters.flops) / typical, 3),
    spread: roundToDigits(median(seconds.map((each) => Math.abs(each / typical - 1))), 2),
  };
}

/** Long samples, interleaved over the whole run, so that its intervals include the machine's drift. */
export const runStudy: RunStudy<Parts> = async (run, _, params) => {
  const input = { kernels: params.kernels };
  run.emit({ type: "input", input });
  const benchmark = new Benchmark(run, suitePlan(run, params), params.samples);
  const checked = await benchmark.check();
  const workloads = checked.map(({ workload }) => workload);
  run.emit({ type: "answer", answer: { workloads } });

  const variants = await benchmark.time(checked, "Timing the workloads");
  const answer = { workloads: workloads.map((each, index) => withRate(each, variants[index])) };
  run.emit({ type: "answer", answer });
  await measureCeilings(run);
  return { input, answer };
};
