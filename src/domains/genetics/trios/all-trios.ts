/** The coordinator's side of testing many trios. Workers take the table a page at a time. */
import { TRIOS_LABEL } from "../scan/frames";
import type { Run } from "../../../engine/run";
import { runInOrder } from "../../../engine/schedule";
import type { Kinship } from "../populations/tree";
import type { SiteTable } from "../sites/site-table";
import { BLOCKS, type Blocks } from "../statistics/jackknife";
import { TERMS } from "../statistics/sums";
import type { GenotypeTasks } from "../tasks";
import { everyTrio, orderTrio, type TrioIndexes } from "./order";
import { AFFINITY_LENGTH, type PageTask } from "./page-sums";

/** Bounds the memory that the blocks' sums take. */
const BATCH_TRIOS = 1024;
/** A batch draws its trios from a few groups of so many populations, so that they share their pairs. */
const GROUP = 10;

export interface SummedTrio {
  members: TrioIndexes;
  sites: number;
  blocks: Blocks;
}

interface TrioSource {
  table: SiteTable;
  names: readonly string[];
  outgroup: number;
  byOutgroup: boolean;
  kinship?: Kinship;
}

/**
 * The order of a trio, and where its blocks end, are known only after a first, lighter pass. Returns a
 * function that gives the trio of an index.
 */
async function sumBatch(
  run: Run<GenotypeTasks>,
  { table, names, outgroup, byOutgroup, kinship }: TrioSource,
  unordered: readonly TrioIndexes[],
  progress: (fraction: number) => void,
): Promise<(trio: number) => SummedTrio> {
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
      for (let stretch = 0; stretch < blocks.length; stretch++) {
        const block = blocks[stretch];
        for (let term = 0; term < length; term++) {
          totals[block * length + term] += terms[stretch * length + term];
        }
      }
      progress(0.2 + (0.8 * (page + 1)) / pages);
    },
  });
  return (trio) => ({
    members: ordered[trio],
    sites: all[trio],
    blocks: totals.subarray(trio * BLOCKS * length, (trio + 1) * BLOCKS * length),
  });
}

/** The trios' indexes, with those of the same three groups together. */
function byGroups(trios: readonly TrioIndexes[], names: readonly string[]): number[] {
  const sorted = names.toSorted();
  const groups = names.map((name) => Math.floor(sorted.indexOf(name) / GROUP));
  const keys = trios.map((trio) =>
    trio.reduce((key, each) => key * names.length + groups[each], 0),
  );
  return [...keys.keys()].toSorted((a, b) => keys[a] - keys[b]);
}

/** `finish` reduces each trio, so that not all their blocks are held at once. */
export async function sumAllTrios<T>(
  run: Run<GenotypeTasks>,
  source: TrioSource,
  finish: (trio: SummedTrio) => T,
): Promise<T[]> {
  const trios = everyTrio(source.names, source.outgroup);
  const progress = run.stage("Testing every trio");
  const order = byGroups(trios, source.names);
  const finished = Array.from<T>({ length: trios.length });
  for (let from = 0; from < trios.length; from += BATCH_TRIOS) {
    const places = order.slice(from, from + BATCH_TRIOS);
    const batch = places.map((place) => trios[place]);
    const summed = await sumBatch(run, source, batch, (fraction) =>
      progress((from + fraction * batch.length) / trios.length),
    );
    run.pool.locally(TRIOS_LABEL, (tracer) =>
      tracer.span("jackknife", () => {
        for (const [index, place] of places.entries()) finished[place] = finish(summed(index));
      }),
    );
  }
  return finished;
}
