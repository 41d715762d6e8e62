/** The first used sites as an int8 matrix, which is what the variants are timed on. */
import { largest, sum } from "../../../analysis/statistics";
import type { Kernels } from "../kernels/load";
import { bitsOf, type Layout } from "../kernels/rows";
import { COUNTS_PER_SITE, swapsAlleles } from "../statistics/quartet-sites";

/** Sites by haplotypes: 1 for derived, 0 for ancestral, −1 for missing. */
export interface Slice {
  matrix: Int8Array;
  sites: number;
  /** Population `p` has columns `bounds[p]` up to `bounds[p + 1]`. */
  bounds: number[];
}

/** One batch's sites: the members in population order, `slots` columns each. */
export interface SlicePart {
  alleles: Int8Array;
  sites: number;
  slots: number;
}

const MAX_SITES = 50_000;
const MAX_CELLS = 8e6;

/** Enough for steady timings, few enough that the slowest variant takes a fraction of a second. */
export function sliceSites(members: readonly number[][]): number {
  return Math.min(MAX_SITES, Math.ceil(MAX_CELLS / (2 * members.flat().length)));
}

export function unpackSites(
  kernels: Kernels,
  layout: Layout,
  rows: Uint32Array,
  counts: Uint16Array,
  { members, byOutgroup }: { members: readonly number[][]; byOutgroup: boolean },
): SlicePart {
  const bits = Uint32Array.from(bitsOf(members.flat(), layout));
  const alleles = new Int8Array(rows.length * bits.length);
  let cell = 0;
  for (const [site, address] of rows.entries()) {
    const row = kernels.bytes(address, layout.rowBytes);
    const swap = Number(byOutgroup && swapsAlleles(counts, site * COUNTS_PER_SITE));
    for (const bit of bits) {
      const called = (row[layout.planeBytes + (bit >> 3)] >> (bit & 7)) & 1;
      alleles[cell++] = (((row[bit >> 3] >> (bit & 7)) & 1) ^ swap) | (called - 1);
    }
  }
  return { alleles, sites: rows.length, slots: layout.slots };
}

/** Joins the parts. A slot that is never called, such as a haploid's second, gets no column. */
export function joinSlice(parts: readonly SlicePart[], members: readonly number[][]): Slice {
  const samples = members.flat().length;
  const ploidy = Array.from({ length: samples }, (_, sample) =>
    largest(parts.map((part) => slotsInUse(part, sample, samples))),
  );
  const width = sum(ploidy);
  const sites = Math.min(sliceSites(members), sum(parts.map((part) => part.sites)));
  const matrix = new Int8Array(sites * width);

  let cell = 0;
  for (const { alleles, slots, sites: partSites } of parts) {
    const sources = ploidy.flatMap((count, sample) =>
      Array.from({ length: count }, (_, slot) => (slot < slots ? sample * slots + slot : -1)),
    );
    for (let site = 0; site < partSites && cell < matrix.length; site++) {
      const row = site * samples * slots;
      for (const source of sources) matrix[cell++] = source < 0 ? -1 : alleles[row + source];
    }
  }
  const columnsBefore = (population: number): number =>
    sum(ploidy.slice(0, members.slice(0, population).flat().length));
  return { matrix, sites, bounds: [0, 1, 2, 3, 4].map(columnsBefore) };
}

function slotsInUse({ alleles, slots }: SlicePart, sample: number, samples: number): number {
  for (let slot = slots - 1; slot >= 0; slot--) {
    for (let at = sample * slots + slot; at < alleles.length; at += samples * slots) {
      if (alleles[at] >= 0) return slot + 1;
    }
  }
  return 0;
}
