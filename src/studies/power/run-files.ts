/** A run on replicates that ms or msprime wrote. */
import { sum } from "../../analysis/statistics";
import type { Input } from "../../domains/power/answer";
import {
  armsOf,
  designOfFiles,
  type MsFile,
  type NullChoice,
} from "../../domains/power/ms-files";
import { ARMS, recordOf } from "../../domains/power/quantities";
import { MAX_PAIRS, type Design } from "../../domains/genetics/replicates/scorer";
import type { Run } from "../../engine/run";
import { onEachWorker, runInOrder } from "../../engine/schedule";
import { formatCount, formatNames, plural } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Outcome, StudyFile, StudyRun } from "../runner";
import { MAX_REPLICATES, type Params } from "../../domains/power/params";
import { SCALING_LABEL, scalingByReplicate } from "./scaling";
import type { Parts } from "./study";
import { Tally } from "./tally";
import type { Piece, Tasks } from "../../domains/power/tasks";

const MIN_PIECE_BYTES = 2 ** 20;
const MAX_PIECE_BYTES = 2 ** 26;

function inputOf(files: readonly MsFile[], { members, length }: Design): Input {
  return {
    haplotypes: members.map((each) => each.length),
    length,
    bytes: sum(files.map(({ ref }) => ref.size)),
    files: recordOf(ARMS, (arm) =>
      files.filter((file) => file.arm === arm).map(({ ref }) => ref.name),
    ),
  };
}

function piecesOf(files: readonly MsFile[], workers: number): (Piece & { of: number })[] {
  const evenShare = Math.ceil(sum(files.map(({ ref }) => ref.size)) / (8 * workers));
  const step = Math.min(MAX_PIECE_BYTES, Math.max(MIN_PIECE_BYTES, evenShare));
  const pieces = files.flatMap(({ ref, header }, of) => {
    const count = header.splittable ? Math.ceil(ref.size / step) : 1;
    return Array.from({ length: count }, (_, index) => {
      const to = index === count - 1 ? Infinity : (index + 1) * step;
      return { of, file: ref, header, from: index * step, to, place: index / count };
    });
  });
  // The files advance together, so that both arms grow in the charts.
  return pieces.toSorted((a, b) => a.place - b.place).map((piece, id) => ({ ...piece, id }));
}

/** Returns the number of replicates in each file. */
async function readAll(run: Run<Tasks>, files: readonly MsFile[], tally: Tally): Promise<number[]> {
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
      const { of } = pieces[item];
      for (let done = false; !done;) {
        const read = await pool.call(worker, "Replicates", "read", pieces[item]);
        done = read.done;
        found[of] += read.scores.length;
        finished += Number(done);
        tally.add({ [files[of].arm]: read.scores });
        if (tally.count > 2 * MAX_REPLICATES) {
          const cause = `the files have over ${formatCount(2 * MAX_REPLICATES)} replicates in all.`;
          throw fileError(files[of].ref.name, null, cause);
        }
        advance(Math.min(1, Math.max(finished / pieces.length, tally.count / promised)));
      }
    },
    consume() {},
  });
  return found;
}

/** No file is named, since caveats go into links. */
function caveatsOf(files: MsFile[], found: number[], design: Design, params: Params): string[] {
  const cut = files.flatMap(({ header, arm }, index) => {
    const promised = header.command?.replicates ?? 0;
    return found[index] < promised
      ? `A file of the ${arm} has ${plural(found[index], "replicate")}, and its command asks for ${formatCount(promised)}. It may have been cut short.`
      : [];
  });
  const guessed = !params.haplotypes && files.some(({ header }) => !header.command?.populations);
  const [, p2, p3] = design.members;
  return [
    ...cut,
    guessed &&
      "With no -I, the haplotypes were taken as four equal groups; haplotypes changes that.",
    !params.order && "The populations were taken as P1, P2, P3 and outgroup; order changes that.",
    p2.length * p3.length > MAX_PAIRS &&
      `RNDmin was left undefined: P2 and P3 have over ${formatCount(MAX_PAIRS)} pairs of haplotypes.`,
    files.some(({ header }) => !header.splittable) &&
      "A compressed or UTF-16 file is read by one worker, so scaling was not timed.",
  ].filter((caveat) => caveat !== false);
}

export async function runFiles(
  run: StudyRun<Parts>,
  given: readonly StudyFile[],
  params: Params,
): Promise<Outcome<Parts> | "asked"> {
  const { pool } = run;
  run.stage("Opening the files");
  pool.start(pool.size);
  const arms = armsOf(given, params.nullFiles);
  if (!arms) {
    const detail: NullChoice = { names: given.map(({ ref }) => ref.name) };
    const message = `${formatNames(detail.names)}: their command lines do not show which is the null. Name it in the setting nullFiles.`;
    return run.ask({ message, detail });
  }
  const files = await Promise.all(
    given.map(async ({ ref }, index) => {
      const header = await pool.call(0, "Set up", "readHeader", ref);
      return { ref, header, arm: arms[index] };
    }),
  );
  const design = designOfFiles(files, params);
  const input = inputOf(files, design);
  run.emit({ type: "input", input });
  await onEachWorker(pool.size, (worker) => pool.call(worker, "Set up", "useDesign", design));

  const tally = new Tally(run, params.falsePositiveRate);
  const found = await readAll(run, files, tally);
  const answer = tally.summarise();
  run.caveat(...caveatsOf(files, found, design, params));
  if (files.some(({ header }) => !header.splittable)) return { input, answer };
  const [{ ref, header }] = files;
  const scaling = await scalingByReplicate(run, "reading", params.samples, (worker, repeats) =>
    pool.call(worker, SCALING_LABEL, "reread", ref, header, repeats),
  );
  run.emit({ type: "scaling", scaling });
  return { input, answer };
}
