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
  private readonly terms = this.kernels.allocate(8 * TERMS.length);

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

  private *stretches(from: number, to: number): Generator<Uint16Array> {
    while (from < to) {
      const at = from % PAGE_SITES;
      const sites = Math.min(to - from, PAGE_SITES - at);
      const page = this.pages[Math.floor(from / PAGE_SITES)];
      yield page.subarray(at * COUNTS_PER_SITE, (at + sites) * COUNTS_PER_SITE);
      from += sites;
    }
  }

  sums(from: number, to: number, byOutgroup: boolean): Sums {
    const { kernels } = this;
    const terms = kernels.view(Float64Array, this.terms, TERMS.length);
    const total = new Float64Array(TERMS.length);
    for (const counts of this.stretches(from, to)) {
      kernels.write(this.page, counts);
      terms.fill(0);
      kernels.exports.addSums(this.page, counts.length / COUNTS_PER_SITE, byOutgroup, this.terms);
      for (let term = 0; term < TERMS.length; term++) total[term] += terms[term];
    }
    return sumsFrom((_, index) => total[index]);
  }

  alleleTotals(): AlleleTotals {
    const alleles = new Float64Array(COUNTS_PER_SITE);
    let flipped = 0;
    let tied = 0;
    for (const counts of this.stretches(0, this.sites)) {
      for (let at = 0; at < counts.length; at += COUNTS_PER_SITE) {
        for (let field = 0; field < COUNTS_PER_SITE; field++) alleles[field] += counts[at + field];
        if (swapsAlleles(counts, at)) flipped++;
        if (2 * counts[at + 3] === counts[at + 7]) tied++;
      }
    }
    return { alleles: [...alleles], flipped, tied };
  }
}
