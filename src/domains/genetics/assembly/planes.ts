/** A tile holds what all trios need of one population, over a few sites. */
import { TILE_PLANE_BYTES } from "./tile";

// A population's planes. The first is its derived frequency, x.
export const ANCESTRAL: usize = TILE_PLANE_BYTES;
export const SMOOTHED: usize = 2 * TILE_PLANE_BYTES;
export const SMOOTHED_ANCESTRAL: usize = 3 * TILE_PLANE_BYTES;
/** All bits set, or none. */
export const CALLED: usize = 4 * TILE_PLANE_BYTES;
// The chances of its allele and the outgroup's, for when it is P3.
export const WITH_AA: usize = 5 * TILE_PLANE_BYTES;
export const WITH_AB: usize = 6 * TILE_PLANE_BYTES;
export const WITH_BA: usize = 7 * TILE_PLANE_BYTES;
export const WITH_BB: usize = 8 * TILE_PLANE_BYTES;

// Four sums over the tile's sites follow the planes.
export const TOTAL_CALLED: usize = 9 * TILE_PLANE_BYTES;
export const TOTAL_BA: usize = TOTAL_CALLED + 8;
export const TOTAL_BB: usize = TOTAL_CALLED + 16;
export const TOTAL_SQUARES: usize = TOTAL_CALLED + 24;

/**
 * Fills a population's tile from its column, and returns the sites where it is called. It counts as
 * called only where the outgroup is too.
 */
export function expandColumn(
  column: usize,
  outgroup: usize,
  sites: usize,
  byOutgroup: bool,
  tile: usize,
): i32 {
  const totals = tile;
  let count = 0;
  let withAncestral = 0.0;
  let withDerived = 0.0;
  let squares = 0.0;
  for (let at: usize = 0; at < 4 * sites; at += 4, tile += 8) {
    const called = load<u16>(column + at, 2) as i32;
    const alt = load<u16>(column + at) as i32;
    const outgroupCalled = load<u16>(outgroup + at, 2) as i32;
    const outgroupAlt = load<u16>(outgroup + at) as i32;
    const swap = byOutgroup && 2 * outgroupAlt >= outgroupCalled;
    const derived = select(called - alt, alt, swap) as f64;
    const usable = (min(called, outgroupCalled) > 0) as i32;
    const one = usable as f64;
    const x = (one * derived) / (max(called, 1) as f64);
    const smoothed = (one * (derived + 1)) / ((called + 2) as f64);
    const o =
      (select(outgroupCalled - outgroupAlt, outgroupAlt, swap) as f64) /
      (max(outgroupCalled, 1) as f64);
    store<f64>(tile, x);
    store<f64>(tile, one - x, ANCESTRAL);
    store<f64>(tile, smoothed, SMOOTHED);
    store<f64>(tile, one - smoothed, SMOOTHED_ANCESTRAL);
    store<i64>(tile, -(usable as i64), CALLED);
    store<f64>(tile, (one - x) * (1 - o), WITH_AA);
    store<f64>(tile, (one - x) * o, WITH_AB);
    store<f64>(tile, x * (1 - o), WITH_BA);
    store<f64>(tile, x * o, WITH_BB);
    count += usable;
    withAncestral += x * (1 - o);
    withDerived += x * o;
    squares += x * x;
  }
  store<f64>(totals, count as f64, TOTAL_CALLED);
  store<f64>(totals, withAncestral, TOTAL_BA);
  store<f64>(totals, withDerived, TOTAL_BB);
  store<f64>(totals, squares, TOTAL_SQUARES);
  return count;
}
