import { countAlleles } from "./count";
import { packRows } from "./pack";
import { addSums } from "./sums";

const BLOCK_SITES = 64;
const COUNTS = memory.data(BLOCK_SITES * 16, 16);
const USED = memory.data(BLOCK_SITES * 4, 16);

/**
 * One pass over an int8 matrix of derived alleles: packs, counts and sums a few sites at a time, so
 * that nothing in between leaves the cache. `rows` is scratch for 64 rows.
 */
export function sumMatrix(
  alleles: usize,
  sites: i32,
  width: usize,
  rows: usize,
  planeBytes: usize,
  masks: usize,
  ranges: usize,
  sums: usize,
): void {
  for (let from = 0; from < sites; from += BLOCK_SITES) {
    const block = min(BLOCK_SITES, sites - from);
    packRows(alleles + (from as usize) * width, block, width, rows, planeBytes, 0);
    addSums(
      COUNTS,
      countAlleles(rows, block, planeBytes, masks, ranges, COUNTS, USED),
      false,
      sums,
    );
  }
}
