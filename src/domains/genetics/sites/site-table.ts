import type { Loci } from "./loci";

export const PAGE_SITES = 8192;

/** A `SiteTable` that can pass from thread to thread without being copied. */
export interface StoredTable {
  populations: number;
  sites: number;
  /** The pages, then the positions. */
  blob: Blob;
  contigs: Loci["contigs"] | null;
}

/**
 * Every population's allele counts at every site, in 4 bytes each. They are kept because a trio's
 * order and its jackknife blocks are known only once all sites are counted, and so that another trio
 * or window needs no second reading. Pages have a fixed size, so that sums come out the same to the
 * last bit however the file was cut up.
 */
export class SiteTable {
  sites = 0;
  /** Each has a column of `PAGE_SITES` for each population. See assembly/columns.ts. */
  readonly pages: Uint32Array[] = [];
  /** Null if they were not asked for, or the format has none. */
  loci: Loci | null = null;

  /** Workers read a shared table's pages without a copy. It cannot be stored, and is not for the page. */
  constructor(
    readonly populations: number,
    private readonly isShared = false,
  ) {}

  /** A table that was sent to this thread arrives without its methods. */
  static revive({ populations, sites, pages, loci }: SiteTable): SiteTable {
    return Object.assign(new SiteTable(populations), { sites, pages, loci });
  }

  static async load({ populations, sites, blob, contigs }: StoredTable): Promise<SiteTable> {
    const table = new SiteTable(populations);
    const buffer = await blob.arrayBuffer();
    const length = populations * PAGE_SITES;
    for (let page = 0; page * PAGE_SITES < sites; page++) {
      table.pages.push(new Uint32Array(buffer, 4 * length * page, length));
    }
    table.sites = sites;
    const end = 4 * length * table.pages.length;
    table.loci = contigs && { contigs, positions: new Float64Array(buffer, end) };
    return table;
  }

  store(): StoredTable {
    const { populations, sites, pages, loci } = this;
    const own = pages as Uint32Array<ArrayBuffer>[];
    const blob = new Blob(loci ? [...own, loci.positions] : own);
    return { populations, sites, blob, contigs: loci?.contigs ?? null };
  }

  sitesIn(page: number): number {
    return Math.min(PAGE_SITES, this.sites - page * PAGE_SITES);
  }

  column(page: number, population: number): Uint32Array {
    return this.pages[page].subarray(population * PAGE_SITES, (population + 1) * PAGE_SITES);
  }

  private addPage(): void {
    const Memory = this.isShared ? SharedArrayBuffer : ArrayBuffer;
    this.pages.push(new Uint32Array(new Memory(4 * this.populations * PAGE_SITES)));
  }

  /** `columns` has one for each population, all of one length. */
  append(columns: Uint32Array): void {
    const length = columns.length / this.populations;
    for (let from = 0; from < length;) {
      const at = this.sites % PAGE_SITES;
      if (at === 0) this.addPage();
      const count = Math.min(length - from, PAGE_SITES - at);
      for (let population = 0; population < this.populations; population++) {
        const start = population * length + from;
        this.column(this.pages.length - 1, population).set(
          columns.subarray(start, start + count),
          at,
        );
      }
      from += count;
      this.sites += count;
    }
  }

  /** A table of some populations, whose site `i` is this one's site `order[i]`. */
  rearranged(populations: readonly number[], order: Uint32Array): SiteTable {
    const table = new SiteTable(populations.length);
    for (let from = 0; from < order.length; from += PAGE_SITES) {
      const sites = order.subarray(from, from + PAGE_SITES);
      const columns = new Uint32Array(populations.length * sites.length);
      for (const [index, population] of populations.entries()) {
        const countAt = (site: number): number =>
          this.pages[Math.floor(site / PAGE_SITES)][population * PAGE_SITES + (site % PAGE_SITES)];
        columns.set(sites.map(countAt), index * sites.length);
      }
      table.append(columns);
    }
    return table;
  }
}
