/** A run on replicates that whyslow simulates. */
import { sum } from "../../analysis/statistics";
import type { Params } from "../../domains/power/params";
import {
  inputOfModel,
  modelOf,
  shardOf,
  timeVariants,
  type Shard,
} from "../../domains/power/simulation";
import { onEachWorker, runInOrder } from "../../engine/schedule";
import { formatSeconds } from "../../report/format";
import type { Outcome, StudyRun } from "../runner";
import { SCALING_LABEL, scaleByReplicate } from "./scaling";
import type { Parts } from "./study";
import { REPLICATES_LABEL } from "./summary";
import { Tally } from "./tally";

const TASK_SECONDS = 0.05;
const MAX_TASK_REPLICATES = 100;
/** Above the first, timings get the fewest samples; above the second, none. */
const SLOW_SECONDS = 0.25;
const TOO_SLOW_SECONDS = 5;

/** The first pair of replicates shows how many make a task worth its messages. */
async function simulate(
  run: StudyRun<Parts>,
  { from, to }: Pick<Shard, "from" | "to">,
  tally: Tally,
): Promise<void> {
  const { pool } = run;
  const advance = run.stage("Simulating");
  const schedule = (first: number, last: number, size: number): Promise<number> =>
    runInOrder({
      from: 0,
      to: Math.ceil((last - first) / size),
      workers: pool.size,
      run(worker, task) {
        const start = first + task * size;
        return pool.call(worker, REPLICATES_LABEL, "simulate", start, Math.min(last, start + size));
      },
      consume(replicates) {
        tally.add(replicates);
        advance(tally.count / (2 * (to - from)));
      },
    });

  const tried = Math.min(pool.size, to - from);
  const before = sum(pool.busy);
  await schedule(from, from + tried, 1);
  const fit = Math.ceil((TASK_SECONDS * tried) / (sum(pool.busy) - before));
  const evenShare = Math.ceil((to - from) / (8 * pool.size));
  await schedule(from + tried, to, Math.min(fit, evenShare, MAX_TASK_REPLICATES));
}

export async function runModel(run: StudyRun<Parts>, params: Params): Promise<Outcome<Parts>> {
  const { pool } = run;
  const model = modelOf(params);
  const shard = params.shard === undefined ? null : shardOf(params.shard, model.replicates);
  run.stage("Starting the workers");
  const input = { ...inputOfModel(model), shard: shard?.part, shards: shard?.of };
  run.emit({ type: "input", input });
  await onEachWorker(pool.size, (worker) => pool.call(worker, "Set up", "useModel", model));

  const tally = new Tally(run, params.falsePositiveRate);
  await simulate(run, shard ?? { from: 0, to: model.replicates }, tally);
  const answer = tally.summarise();
  const each = sum(pool.busy) / tally.count;
  const outcome = { input, answer: shard ? { ...answer, values: tally.values } : answer };

  // The first shard takes the timings for all of them.
  if (shard && shard.part > 1) return outcome;
  if (each > TOO_SLOW_SECONDS) {
    run.caveat(
      `Variants and scaling were not timed, since a replicate takes ${formatSeconds(each)}.`,
    );
    return outcome;
  }
  const rounds = each > SLOW_SECONDS ? 3 : params.samples;
  await timeVariants(run, model, rounds);
  await scaleByReplicate(run, "tuned", rounds, (worker, repeats) =>
    pool.call(worker, SCALING_LABEL, "resimulate", repeats),
  );
  return outcome;
}
