/** The coordinator's side of testing many trios. Workers take the table a page at a time. */
import { TRIOS_LABEL } from "../scan/frames";
import type { Run } from "../../../engine/run";
import { runInOrder } from "../../../engine/schedule";
import type { Kinship } from "../populations/tree";
import type { SiteTable } from "../sites/site-table";
import { BLOCKS } from "../statistics/jackknife";
import { sumsFrom, TERMS, type Sums } from "../statistics/sums";
import type { GenotypeTasks } from "../tasks";
import { everyTrio, orderTrio, type TrioIndexes } from "./order";
import { AFFINITY_LENGTH, type PageTask } from "./page-sums";

/** Bounds the memory that the blocks' sums take. */
const BATCH_TRIOS = 4096;

interface SummedTrio {
  members: TrioIndexes;
  sites: number;
  blocks: Sums[];
}

interface TrioSource {
  table: SiteTable;
  names: readonly string[];
  outgroup: number;
  byOutgroup: boolean;
  kinship?: Kinship;
}

/** The order of a trio, and where its blocks end, are known only after a first, lighter pass. */
async function sumBatch(
  run: Run<GenotypeTasks>,
  { table, names, outgroup, byOutgroup, kinship }: TrioSource,
  unordered: readonly TrioIndexes[],
  progress: (fraction: number) => void,
): Promise<SummedTrio[]> {
  const { pool } = run;
  const pages = table.pages.length;
  const schedule = { from: 0, to: pages, workers: Math.min(pool.size, pages) };
  let trios = Uint16Array.from(unordered.flat());
  const taskFor = (page: number): PageTask => {
    return { page: table.pages[page], sites: table.sitesIn(page), trios, outgroup, byOutgroup };
  };
  const sitesOf = (sums: Float64Array): Float64Array =>
    sums.filter((_, at) => at % AFFINITY_LENGTH === AFFINITY_LENGTH - 1);

  const affinities = new Float64Array(AFFINITY_LENGTH * unordered.length);
  const before = [sitesOf(affinities)];
  await runInOrder({
    ...schedule,
    run: (worker, page) => pool.call(worker, TRIOS_LABEL, "affinities", taskFor(page)),
    consume(sums, page) {
      for (let at = 0; at < sums.length; at++) affinities[at] += sums[at];
      before.push(sitesOf(affinities));
      progress((0.2 * (page + 1)) / pages);
    },
  });
  const ordered = unordered.map((trio, index) =>
    orderTrio(trio, affinities.subarray(AFFINITY_LENGTH * index), names, kinship),
  );
  trios = Uint16Array.from(ordered.flat());

  const { length } = TERMS;
  const all = before[pages];
  const totals = new Float64Array(ordered.length * BLOCKS * length);
  await runInOrder({
    ...schedule,
    run(worker, page) {
      const here = before[page + 1].map((sites, trio) => sites - before[page][trio]);
      const used = { before: before[page], here, all };
      return pool.call(worker, TRIOS_LABEL, "blockSums", taskFor(page), used);
    },
    consume({ terms, blocks }, page) {
      for (const [stretch, block] of blocks.entries()) {
        for (let term = 0; term < length; term++) {
          totals[block * length + term] += terms[stretch * length + term];
        }
      }
      progress(0.2 + (0.8 * (page + 1)) / pages);
    },
  });
  return ordered.map((members, trio) => ({
    members,
    sites: all[trio],
    blocks: Array.from({ length: BLOCKS }, (_, block) =>
      sumsFrom((__, term) => totals[(trio * BLOCKS + block) * length + term]),
    ),
  }));
}

/** `finish` reduces each trio, so that not all their blocks are held at once. */
export async function sumAllTrios<T>(
  run: Run<GenotypeTasks>,
  source: TrioSource,
  finish: (trio: SummedTrio) => T,
): Promise<T[]> {
  const trios = everyTrio(source.names, source.outgroup);
  const progress = run.stage("Testing every trio");
  const finished: T[][] = [];
  for (let from = 0; from < trios.length; from += BATCH_TRIOS) {
    const batch = trios.slice(from, from + BATCH_TRIOS);
    const summed = await sumBatch(run, source, batch, (fraction) =>
      progress((from + fraction * batch.length) / trios.length),
    );
    finished.push(
      run.pool.locally(TRIOS_LABEL, (tracer) => tracer.span("jackknife", () => summed.map(finish))),
    );
  }
  return finished.flat();
}
