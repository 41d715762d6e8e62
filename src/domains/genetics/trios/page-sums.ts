/** A worker's side of testing many trios: what they all add up to over one page of the table. */
import { PAIR_BYTES, TILE_BYTES, TILE_SITES } from "../assembly/tile";
import { loadKernels, type Quartet } from "../kernels/load";
import { PAGE_SITES } from "../sites/site-table";
import { BLOCKS, blockStart } from "../statistics/jackknife";
import { TERMS } from "../statistics/sums";

export interface PageTask {
  page: Uint32Array;
  sites: number;
  /** TrioIndexes populations for each trio. */
  trios: Uint16Array;
  outgroup: number;
  byOutgroup: boolean;
}

/** For each trio, its used sites: before this page, in it, and in the whole table. */
export type UsedSites = Record<"before" | "here" | "all", Float64Array>;

/** The terms of each stretch of the page, and `trio * BLOCKS + block` for where it belongs. */
export interface BlockSums {
  terms: Float64Array;
  blocks: Uint32Array;
}

/** The three sums of `addAffinities`, then the trio's used sites. */
export const AFFINITY_LENGTH = 4;

/** The kernel for any sites, the quicker one for a whole tile, and how many sums they add to. */
const AFFINITIES = {
  any: "addAffinities",
  whole: "addWholeAffinities",
  length: AFFINITY_LENGTH,
} as const;
const SUMS = { any: "addTrioSums", whole: "addWholeSums", length: TERMS.length } as const;

interface Stretch {
  trio: number;
  from: number;
  to: number;
}

export class PageSums {
  private readonly kernels = loadKernels();
  private page = 0;
  /** A bit for each population and site. */
  private called = 0;
  /** Those that the task's trios name, and the outgroup. */
  private populations: number[] = [];

  affinities(task: PageTask): Float64Array {
    this.load(task);
    const length = task.trios.length / 3;
    const stretches = Array.from({ length }, (_, trio) => ({ trio, from: 0, to: task.sites }));
    const sums = this.add(task, stretches, AFFINITIES);
    for (let trio = 0; trio < length; trio++) {
      const sites = this.kernels.exports.countUsed(...this.calledOf(task, trio), PAGE_SITES);
      sums[AFFINITY_LENGTH * (trio + 1) - 1] = sites;
    }
    return sums;
  }

  blockSums(task: PageTask, used: UsedSites): BlockSums {
    this.load(task);
    const { findUsed } = this.kernels.exports;
    const stretches: Stretch[] = [];
    const blocks: number[] = [];
    for (const [trio, here] of used.here.entries()) {
      const [before, all] = [used.before[trio], used.all[trio]];
      for (let rank = 0, from = 0; rank < here;) {
        const block = Math.floor((BLOCKS * (before + rank)) / all);
        rank = blockStart(block + 1, all) - before;
        const to = rank < here ? findUsed(...this.calledOf(task, trio), rank) : task.sites;
        stretches.push({ trio, from, to });
        blocks.push(trio * BLOCKS + block);
        from = to;
      }
    }
    const terms = this.add(task, stretches, SUMS);
    return { terms, blocks: Uint32Array.from(blocks) };
  }

  private load({ page, trios, outgroup }: PageTask): void {
    const { kernels } = this;
    this.page = kernels.reserve("page", page.byteLength);
    this.called = kernels.reserve("called", page.length / 8);
    this.populations = [...new Set(trios), outgroup];
    kernels.write(this.page, page);
    for (const population of this.populations) {
      kernels.exports.markCalled(this.columnOf(population), PAGE_SITES, this.bitsOf(population));
    }
  }

  private columnOf(population: number): number {
    return this.page + 4 * PAGE_SITES * population;
  }

  private bitsOf(population: number): number {
    return this.called + (PAGE_SITES / 8) * population;
  }

  private calledOf({ trios, outgroup }: PageTask, trio: number): Quartet {
    const member = (role: number): number => this.bitsOf(trios[3 * trio + role]);
    return [member(0), member(1), member(2), this.bitsOf(outgroup)];
  }

  /** Returns `length` sums for each stretch. */
  private add(
    { page, sites, trios, outgroup, byOutgroup }: PageTask,
    stretches: readonly Stretch[],
    { any, whole, length }: typeof AFFINITIES | typeof SUMS,
  ): Float64Array {
    const { expandColumn, [any]: addSites, [whole]: addTile } = this.kernels.exports;
    const populations = page.length / PAGE_SITES;
    const tiles = this.kernels.reserve("tiles", populations * TILE_BYTES);
    const sums = this.kernels.reserve("sums", 8 * length * stretches.length);
    const pairBytes = populations * populations * PAIR_BYTES;
    for (let first = 0; first < sites; first += TILE_SITES) {
      const last = Math.min(sites, first + TILE_SITES);
      const ancestral = this.columnOf(outgroup) + 4 * first;
      for (const population of this.populations) {
        const column = this.columnOf(population) + 4 * first;
        expandColumn(column, ancestral, byOutgroup, tiles + population * TILE_BYTES);
      }
      const pairs = this.kernels.reserve("pairs", pairBytes);
      for (let index = 0; index < stretches.length; index++) {
        const { trio, from, to } = stretches[index];
        const start = Math.max(from, first);
        const count = Math.min(to, last) - start;
        if (count <= 0) continue;
        const a = trios[3 * trio];
        const b = trios[3 * trio + 1];
        const c = trios[3 * trio + 2];
        const at = tiles + 8 * (start - first);
        const p1 = at + TILE_BYTES * a;
        const p2 = at + TILE_BYTES * b;
        const p3 = at + TILE_BYTES * c;
        const o = at + TILE_BYTES * outgroup;
        const into = sums + 8 * length * index;
        if (count < TILE_SITES) {
          addSites(p1, p2, p3, o, count, into);
          continue;
        }
        const ba = pairs + PAIR_BYTES * (populations * b + a);
        const cb = pairs + PAIR_BYTES * (populations * c + b);
        const ac = pairs + PAIR_BYTES * (populations * a + c);
        addTile(p1, p2, p3, o, ba, cb, ac, into);
      }
    }
    return this.kernels.view(Float64Array, sums, length * stretches.length).slice();
  }
}
