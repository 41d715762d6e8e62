/** A tile holds what all trios need of one population, over a few sites. */
import { TILE_PLANE_BYTES, TILE_SITES } from "./tile";

// A population's planes. The first is its derived frequency, x. All are zero where it is uncalled.
export const ANCESTRAL: usize = TILE_PLANE_BYTES;
/** Never zero where it is called. */
export const SMOOTHED: usize = 2 * TILE_PLANE_BYTES;
export const SMOOTHED_ANCESTRAL: usize = 3 * TILE_PLANE_BYTES;
/** All bits set, or none. */
export const CALLED: usize = 4 * TILE_PLANE_BYTES;
// The chances of its allele and the outgroup's, for when it is P3.
export const WITH_AA: usize = 5 * TILE_PLANE_BYTES;
export const WITH_AB: usize = 6 * TILE_PLANE_BYTES;
export const WITH_BA: usize = 7 * TILE_PLANE_BYTES;
export const WITH_BB: usize = 8 * TILE_PLANE_BYTES;
/** x − o. */
export const DRIFT: usize = 9 * TILE_PLANE_BYTES;

/** Its gaps: the sites where it is uncalled and the outgroup is not. First comes their number. */
const GAP_COUNT: usize = 10 * TILE_PLANE_BYTES;
/** Each is a u32, its offset in a plane. One more points at zeros, so that they go in twos. */
export const GAPS: usize = GAP_COUNT + 8;

export function gapsOf(tile: usize): usize {
  return load<usize>(tile, GAP_COUNT);
}

function altOf(counts: v128): v128 {
  return f64x2.convert_low_i32x4_s(v128.and(counts, i32x4.splat(0xffff)));
}

function calledOf(counts: v128): v128 {
  return f64x2.convert_low_i32x4_s(i32x4.shr_u(counts, 16));
}

/** Fills a population's tile from its column. It counts as called only where the outgroup is too. */
export function expandColumn(column: usize, outgroup: usize, byOutgroup: bool, tile: usize): void {
  const zero = f64x2.splat(0);
  const one = f64x2.splat(1);
  const maySwap = i32x4.splat(-(byOutgroup as i32));
  let gap = tile + GAPS;
  for (let at: usize = 0; at < ((8 * TILE_SITES) as usize); at += 16) {
    const counts = v128.load64_zero(column + (at >> 1));
    const outgroupCounts = v128.load64_zero(outgroup + (at >> 1));
    const called = calledOf(counts);
    const alt = altOf(counts);
    const outgroupCalled = calledOf(outgroupCounts);
    const outgroupAlt = altOf(outgroupCounts);
    const outgroupRef = f64x2.sub(outgroupCalled, outgroupAlt);
    const swap = v128.and(maySwap, f64x2.ge(outgroupAlt, outgroupRef));
    const derived = v128.bitselect(f64x2.sub(called, alt), alt, swap);
    const hasOutgroup = f64x2.gt(outgroupCalled, zero);
    const usable = v128.and(f64x2.gt(called, zero), hasOutgroup);

    const x = v128.and(f64x2.div(derived, called), usable);
    const smoothed = f64x2.div(f64x2.add(derived, one), f64x2.add(called, f64x2.splat(2)));
    const outgroupDerived = v128.bitselect(outgroupRef, outgroupAlt, swap);
    const o = v128.and(f64x2.div(outgroupDerived, outgroupCalled), usable);
    const ancestral = v128.and(f64x2.sub(one, x), usable);
    const root = f64x2.sub(one, o);
    const site = tile + at;
    v128.store(site, x);
    v128.store(site, ancestral, ANCESTRAL);
    v128.store(site, v128.and(smoothed, usable), SMOOTHED);
    v128.store(site, v128.and(f64x2.sub(one, smoothed), usable), SMOOTHED_ANCESTRAL);
    v128.store(site, usable, CALLED);
    v128.store(site, f64x2.mul(ancestral, root), WITH_AA);
    v128.store(site, f64x2.mul(ancestral, o), WITH_AB);
    v128.store(site, f64x2.mul(x, root), WITH_BA);
    v128.store(site, f64x2.mul(x, o), WITH_BB);
    v128.store(site, f64x2.sub(x, o), DRIFT);

    const areGaps = i64x2.bitmask(v128.andnot(hasOutgroup, usable));
    store<usize>(gap, at);
    gap += 4 * (areGaps & 1);
    store<usize>(gap, at + 8);
    gap += 2 * (areGaps & 2);
  }
  store<usize>(gap, 8 * TILE_SITES);
  store<usize>(tile, (gap - tile - GAPS) >> 2, GAP_COUNT);
}
