/** A run on replicates that ms or msprime wrote. */
import { sum } from "../../analysis/statistics";
import {
  armsOf,
  caveatsOnFiles,
  designOfFiles,
  inputOfFiles,
  piecesOf,
  type MsFile,
} from "../../domains/power/ms-files";
import { MAX_REPLICATES, parameter } from "../../domains/power/params";
import { onEachWorker, runInOrder } from "../../engine/schedule";
import { formatCount, formatNames } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { RunStudy, StudyRun } from "../runner";
import { SCALING_LABEL, scaleByReplicate } from "./scaling";
import type { Parts } from "./study";
import { READING, REPLICATES_LABEL } from "./summary";
import { Tally } from "./tally";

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

export const runFiles: RunStudy<Parts> = async (run, given, params) => {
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
