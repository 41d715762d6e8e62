/** A run on replicates that whyslow simulates. */
import { sum } from "../../analysis/statistics";
import type { Params } from "../../domains/power/params";
import { inputOfModel, modelOf, shardOf, VARIANTS } from "../../domains/power/simulation";
import type { Model, Shard, VariantId } from "../../domains/power/simulation";
import { agreement } from "../../domains/genetics/variants/agreement";
import { onEachWorker, runInOrder } from "../../engine/schedule";
import { formatSeconds } from "../../report/format";
import type { Outcome, StudyRun } from "../runner";
import { SCALING_LABEL, scaleByReplicate } from "./scaling";
import type { Parts } from "./study";
import { Tally } from "./tally";
import type { Tasks } from "../../domains/power/tasks";

const REPLICATES_LABEL = "Replicates";
const TASK_SECONDS = 0.05;
const MAX_TASK_REPLICATES = 100;
/** Above the first, timings get the fewest samples; above the second, none. */
const SLOW_SECONDS = 0.25;
const TOO_SLOW_SECONDS = 5;
const MAX_MATRIX_CELLS = 2e8;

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

async function timeVariants(run: StudyRun<Parts>, model: Model, rounds: number): Promise<void> {
  const { pool } = run;
  const check = (id: VariantId): Promise<ReturnType<Tasks["repeat"]>> =>
    pool.call(0, "Checking the answers", "repeat", id, 1);
  const tuned = await check("tuned");
  if (tuned.counters.sites * sum(model.haplotypes) > MAX_MATRIX_CELLS) {
    run.caveat("The variants were not timed: the genotype matrix would be too large.");
    return;
  }
  const agrees = agreement([(await check("as-written")).values, tuned.values]);
  const ids = Object.keys(VARIANTS) as VariantId[];
  const routines = ids.map(
    (id) => (repeats: number) => pool.call(0, VARIANTS[id].label, "repeat", id, repeats),
  );
  const measured = await run.sample("Timing the variants", routines, rounds);
  const variants = ids.map((id, index) => ({
    id,
    ...VARIANTS[id],
    workers: 1,
    seconds: measured[index].seconds,
    agrees: agrees[index],
    counters: tuned.counters,
  }));
  run.emit({ type: "variants", variants });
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

  // The first shard takes the timings for all of them.
  if (!shard || shard.part === 1) {
    if (each > TOO_SLOW_SECONDS) {
      run.caveat(
        `Variants and scaling were not timed, since a replicate takes ${formatSeconds(each)}.`,
      );
    } else {
      const rounds = each > SLOW_SECONDS ? 3 : params.samples;
      await timeVariants(run, model, rounds);
      await scaleByReplicate(run, "tuned", rounds, (worker, repeats) =>
        pool.call(worker, SCALING_LABEL, "repeat", "tuned", repeats),
      );
    }
  }
  return { input, answer: shard ? { ...answer, values: tally.values } : answer };
}
