import { median } from "../../analysis/statistics";
import { Contest, type Team } from "../../engine/benchmark/contest";
import { measureCeilings } from "../../engine/ceilings/measure";
import type { Run } from "../../engine/run";
import type { Routine } from "../../engine/sampling";
import { roundToDigits } from "../../report/format";
import type { Variant } from "../../report/schema";
import type { RunStudy } from "../runner";
import type { Workload } from "./answer";
import { isTraining, LABELS, WORKLOAD_IDS, WORKLOADS, type WorkloadId } from "./catalogue";
import type { Params } from "./params";
import type { Parts } from "./study";
import type { Outcome, Tasks } from "./tasks";

interface Ready {
  id: WorkloadId;
  team: Team<Outcome>;
  outcome: Outcome;
  /** How many runs fill a sample. */
  runs: number;
}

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

function variantOf({ id, outcome, runs }: Ready, { kernels }: Params, seconds: number[]): Variant {
  return {
    id,
    label: LABELS[id],
    ...WORKLOADS[id],
    backend: kernels === "plain" && !isTraining(id) ? "js" : "wasm",
    workers: 1,
    seconds: seconds.map((each) => roundToDigits(each / runs, 4)),
    agrees: outcome.agrees,
    counters: outcome.counters,
  };
}

/** What is known of a workload before it is timed. It is enough for the verdict. */
async function describe(
  { pool }: Run<Tasks>,
  { id, team, outcome: { loss } }: Ready,
): Promise<Workload> {
  if (!isTraining(id)) return { id };
  const share = await pool.call(
    0,
    "Finding the share of matrix products",
    "matrixShare",
    team.keys[0],
  );
  return { id, matrixShare: roundToDigits(share, 2), loss: loss && roundToDigits(loss, 5) };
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
  const { kernels, samples } = params;
  const input = { kernels };
  run.emit({ type: "input", input });
  const advance = run.stage("Setting up the workloads");
  const contest = new Contest(run, samples);
  const ready: Ready[] = [];
  for (const id of WORKLOAD_IDS) {
    const team = await contest.prepare(LABELS[id], [{ id, kernels }]);
    const [{ result: outcome }] = await team.trial();
    const runs = await runsIn(params.seconds / (samples * WORKLOAD_IDS.length), team.routine);
    advance(ready.push({ id, team, outcome, runs }) / WORKLOAD_IDS.length);
  }

  const workloads: Workload[] = [];
  for (const each of ready) workloads.push(await describe(run, each));
  run.emit({ type: "answer", answer: { workloads } });

  const routines = ready.map(
    ({ team, runs }): Routine =>
      (repeats) =>
        team.routine(runs * repeats),
  );
  const measured = await run.sample("Timing the workloads", routines, samples);
  const variants = ready.map((each, index) => variantOf(each, params, measured[index].seconds));
  const timed = workloads.map((workload, index) => withRate(workload, variants[index]));
  const answer = { workloads: timed };
  run.emit({ type: "variants", variants });
  run.emit({ type: "answer", answer });
  await measureCeilings(run);
  return { input, answer };
};
