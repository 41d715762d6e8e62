import { sum } from "../../analysis/statistics";
import {
  armsOf,
  caveatsOnFiles,
  designOfFiles,
  inputOfFiles,
  piecesOf,
  type MsFile,
} from "../../domains/power/ms-files";
import { MAX_REPLICATES, parameter, type Params } from "../../domains/power/params";
import {
  inputOfModel,
  modelOf,
  shardOf,
  timeVariants,
  type Shard,
} from "../../domains/power/simulation";
import { onEachWorker, runInOrder } from "../../engine/schedule";
import { formatCount, formatNames, formatSeconds } from "../../report/format";
import { fileError, InputError } from "../../report/input-error";
import type { Outcome, RunStudy, StudyRun } from "../runner";
import { scaleByReplicate, SCALING_LABEL } from "./scaling";
import { READING, REPLICATES_LABEL } from "./summary";
import type { Parts } from "./study";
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

/** On replicates that whyslow simulates. */
async function runModel(run: StudyRun<Parts>, params: Params): Promise<Outcome<Parts>> {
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

/** Returns the number of replicates in each file. */
async function readAll(
  run: StudyRun<Parts>,
  files: readonly MsFile[],
  tally: Tally,
): Promise<number[]> {
  const { pool } = run;
  const advance = run.stage("Reading the replicates");
  const pieces = piecesOf(files, pool.size);
  const found = files.map(() => 0);
  const promised = sum(files.map(({ header }) => header.command?.replicates ?? Infinity));
  let finished = 0;
  await runInOrder({
    from: 0,
    to: pieces.length,
    workers: pool.size,
    async run(worker, item) {
      const { file } = pieces[item];
      for (let done = false; !done;) {
        const read = await pool.call(worker, REPLICATES_LABEL, "read", pieces[item]);
        done = read.done;
        found[files.indexOf(file)] += read.scores.length;
        finished += Number(done);
        tally.add({ [file.arm]: read.scores });
        if (tally.count > 2 * MAX_REPLICATES) {
          const cause = `the files have over ${formatCount(2 * MAX_REPLICATES)} replicates in all.`;
          throw fileError(file.ref.name, null, cause);
        }
        advance(Math.min(1, Math.max(finished / pieces.length, tally.count / promised)));
      }
    },
    consume() {},
  });
  return found;
}

/** On replicates that ms or msprime wrote. */
const runFiles: RunStudy<Parts> = async (run, given, params) => {
  const { pool } = run;
  run.stage("Opening the files");
  pool.start(pool.size);
  const names = given.map(({ ref }) => ref.name);
  const guesses = given.map(({ role }) => (role.startsWith("null") ? "null" : "alternative"));
  const arms = armsOf(names, guesses, params.nullFiles);
  if (!arms) {
    const message = `${formatNames(names)}: their command lines do not show which is the null. Name it in ${parameter("nullFiles")}.`;
    return run.ask({ message, detail: { names } });
  }
  const files = await Promise.all(
    given.map(async ({ ref }, index) => {
      const header = await pool.call(0, "Set up", "readHeader", ref);
      return { ref, header, arm: arms[index] };
    }),
  );
  const design = designOfFiles(files, params);
  const input = inputOfFiles(files, design);
  run.emit({ type: "input", input });
  await onEachWorker(pool.size, (worker) => pool.call(worker, "Set up", "useDesign", design));

  const tally = new Tally(run, params.falsePositiveRate);
  const found = await readAll(run, files, tally);
  const answer = tally.summarise();
  run.caveat(...caveatsOnFiles(files, found, design, params));
  if (files.some(({ header }) => !header.splittable)) return { input, answer };
  const [{ ref, header }] = files;
  await scaleByReplicate(run, READING, params.samples, (worker, repeats) =>
    pool.call(worker, SCALING_LABEL, "reread", ref, header, repeats),
  );
  return { input, answer };
};

export const runStudy: RunStudy<Parts> = async (run, files, params) => {
  const hasFiles = files.length > 0;
  const others: (keyof Params)[] = hasFiles ? ["shard"] : ["order", "nullFiles"];
  const misplaced = others.find((name) => params[name] !== undefined);
  if (misplaced) {
    const use = hasFiles ? "simulated replicates" : "ms files";
    throw new InputError(`${parameter(misplaced)} is only for ${use}.`);
  }
  run.spans.keep(REPLICATES_LABEL);
  return hasFiles ? runFiles(run, files, params) : runModel(run, params);
};
