import { joinedAs } from "../../../io/bytes";
import { loadKernels } from "../kernels/load";
import { PAGE_SITES, type SiteTable } from "../sites/site-table";
import { blockRanges, type Blocks } from "./jackknife";
import { TERMS } from "./sums";

/** ALT alleles in the four populations, then called alleles. */
export const COUNTS_PER_SITE = 8;

/** Whether ALT makes up half or more of the outgroup, at the site whose counts start at `at`. */
export function swapsAlleles(counts: Uint16Array, at: number): boolean {
  return 2 * counts[at + 3] >= counts[at + 7];
}

interface AlleleTotals {
  /** In the order of a site's counts. */
  alleles: number[];
  flipped: number;
  tied: number;
}

interface Counted {
  /** Used sites before each page, and in all. */
  before: number[];
  totals: AlleleTotals;
}

/** All quartets of a thread take turns with one, since a fresh instance costs more than a small trio. */
class Workspace {
  readonly kernels = loadKernels();
  readonly columns = [0, 1, 2, 3].map(() => this.kernels.allocate(4 * PAGE_SITES));
  readonly counts = this.kernels.allocate(2 * COUNTS_PER_SITE * PAGE_SITES);
  readonly list = this.kernels.allocate(4 * PAGE_SITES);
  readonly output = this.kernels.allocate(8 * TERMS.length);
  /** What the columns hold. */
  loaded?: { quartet: symbol; page: number };
}

let workspace: Workspace | undefined;

/** Four populations of a table, and the sites that they can use: those where all are called. */
export class QuartetSites {
  private readonly space = (workspace ??= new Workspace());
  private counted?: Counted;
  private readonly id = Symbol("quartet");

  /** `populations` are P1, P2, P3 and the outgroup. */
  constructor(
    readonly table: SiteTable,
    readonly populations: readonly number[],
  ) {}

  get used(): number {
    return this.count().before[this.table.pages.length];
  }

  get totals(): AlleleTotals {
    return this.count().totals;
  }

  /** A pass over all sites, which windows by bases do without. */
  private count(): Counted {
    if (this.counted) return this.counted;
    const { table } = this;
    const before = [0];
    const { kernels, counts, output } = this.space;
    const ofPage = kernels.view(Uint32Array, output, COUNTS_PER_SITE + 2);
    const alleles = Array.from(ofPage, () => 0);
    for (const page of table.pages.keys()) {
      const used = this.gather(page, 0, table.sitesIn(page));
      before.push(before[page] + used);
      kernels.exports.totalCounts(counts, used, output);
      for (const [index, value] of ofPage.entries()) alleles[index] += value;
    }
    const [flipped, tied] = alleles.splice(COUNTS_PER_SITE);
    return (this.counted = { before, totals: { alleles, flipped, tied } });
  }

  private gather(page: number, from: number, sites: number): number {
    const { table, id } = this;
    const { kernels, columns, counts, list, loaded } = this.space;
    if (loaded?.quartet !== id || loaded.page !== page) {
      for (const [role, population] of this.populations.entries()) {
        kernels.write(columns[role], table.column(page, population));
      }
      this.space.loaded = { quartet: id, page };
    }
    const [p1, p2, p3, o] = columns.map((column) => column + 4 * from);
    const first = page * PAGE_SITES + from;
    return kernels.exports.gatherQuartet(p1, p2, p3, o, sites, counts, list, first, 1);
  }

  /** The used sites of a page, by their number in the table. Valid until the next call on any quartet. */
  usedIn(page: number): Uint32Array {
    const used = this.gather(page, 0, this.table.sitesIn(page));
    return this.space.kernels.view(Uint32Array, this.space.list, used);
  }

  /** The terms of the table's sites `from` up to `to`, then how many of them were used. */
  terms(from: number, to: number, byOutgroup: boolean): Float64Array {
    const { kernels, counts, output } = this.space;
    const total = new Float64Array(TERMS.length + 1);
    const part = kernels.view(Float64Array, output, TERMS.length);
    while (from < to) {
      const at = from % PAGE_SITES;
      const sites = Math.min(to - from, PAGE_SITES - at);
      const used = this.gather(Math.floor(from / PAGE_SITES), at, sites);
      part.fill(0);
      kernels.exports.addSums(counts, used, byOutgroup, output);
      for (let term = 0; term < TERMS.length; term++) total[term] += part[term];
      total[TERMS.length] += used;
      from += sites;
    }
    return total;
  }

  /** The sums of the jackknife's blocks. */
  blocks(byOutgroup: boolean): Blocks {
    const { before } = this.count();
    const siteOf = (rank: number): number => {
      if (rank === this.used) return this.table.sites;
      const page = before.findLastIndex((count) => count <= rank);
      return this.usedIn(page)[rank - before[page]];
    };
    const starts = blockRanges(this.used).map(({ from }) => siteOf(from));
    const blocks = starts.map((from, block) =>
      this.terms(from, starts[block + 1] ?? this.table.sites, byOutgroup).subarray(0, TERMS.length),
    );
    return joinedAs(Float64Array, blocks);
  }
}
