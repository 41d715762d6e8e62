import { loadKernels } from "../kernels";
import { sumsFrom, TERMS, type Sums } from "./sums";

/** ALT alleles in the four populations, then called alleles. */
export const COUNTS_PER_SITE = 8;

const PAGE_SITES = 8192;
const PAGE_LENGTH = PAGE_SITES * COUNTS_PER_SITE;

/** Whether ALT makes up half or more of the outgroup, at the site whose counts start at `at`. */
export function swapsAlleles(counts: Uint16Array, at: number): boolean {
  return 2 * counts[at + 3] >= counts[at + 7];
}

export interface AlleleTotals {
  /** In the order of a site's counts. */
  alleles: number[];
  flipped: number;
  tied: number;
}

/**
 * The used sites' allele counts, 16 bytes each. They are kept because the jackknife's blocks are
 * known only once the sites have been counted. Pages have a fixed size, so that sums come out the
 * same to the last bit however the file was cut up.
 */
export class SiteCounts {
  sites = 0;
  private readonly pages: Uint16Array[] = [];
  private readonly kernels = loadKernels();
  private readonly page = this.kernels.allocate(2 * PAGE_LENGTH);
  private readonly output = this.kernels.allocate(8 * TERMS.length);

  append(counts: Uint16Array): void {
    for (let from = 0; from < counts.length;) {
      const at = (this.sites * COUNTS_PER_SITE) % PAGE_LENGTH;
      if (at === 0) this.pages.push(new Uint16Array(PAGE_LENGTH));
      const part = counts.subarray(from, from + PAGE_LENGTH - at);
      this.pages[this.pages.length - 1].set(part, at);
      from += part.length;
      this.sites += part.length / COUNTS_PER_SITE;
    }
  }

  /** Runs a kernel on each page's part of some sites, and adds up what it leaves in `output`. */
  private accumulate(
    from: number,
    to: number,
    output: Float64Array | Uint32Array,
    kernel: (sites: number) => void,
  ): number[] {
    const total = Array.from(output, () => 0);
    while (from < to) {
      const at = from % PAGE_SITES;
      const sites = Math.min(to - from, PAGE_SITES - at);
      const page = this.pages[Math.floor(from / PAGE_SITES)];
      this.kernels.write(
        this.page,
        page.subarray(at * COUNTS_PER_SITE, (at + sites) * COUNTS_PER_SITE),
      );
      output.fill(0);
      kernel(sites);
      for (const [index, value] of output.entries()) total[index] += value;
      from += sites;
    }
    return total;
  }

  sums(from: number, to: number, byOutgroup: boolean): Sums {
    const { kernels, page, output } = this;
    const total = this.accumulate(
      from,
      to,
      kernels.view(Float64Array, output, TERMS.length),
      (sites) => kernels.exports.addSums(page, sites, byOutgroup, output),
    );
    return sumsFrom((_, index) => total[index]);
  }

  alleleTotals(): AlleleTotals {
    const { kernels, page, output } = this;
    const total = this.accumulate(
      0,
      this.sites,
      kernels.view(Uint32Array, output, COUNTS_PER_SITE + 2),
      (sites) => kernels.exports.totalCounts(page, sites, output),
    );
    const [flipped, tied] = total.splice(COUNTS_PER_SITE);
    return { alleles: total, flipped, tied };
  }
}
