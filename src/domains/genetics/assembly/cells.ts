/** Finds the cells of a record whose FORMAT has more than GT, without reading each to its end. */
import { byteAt, COLON, colonsAt, DOT, NEWLINE, TAB, ZERO } from "./text";

/** Cells are found so many at a time. */
export const MOST_CELLS = 256;
/** The address of the tab before each cell. One step of the search may find 64 too many. */
const TABS = memory.data(4 * (256 + 1 + 64), 16);
/** Each cell's first four bytes, as they would stand in a record with GT alone. */
export const HEADS = memory.data(4 * (256 + 8), 16);
/** The numbers of the cells whose DP may be 0. */
export const SUSPECTS = memory.data(4 * (256 + 1), 16);
export let suspects = 0;

const UNCALLED: u32 = 0x092e2f2e;

export function cellStart(cell: i32): usize {
  return load<usize>(TABS + 4 * cell) + 1;
}

/** A bit for each of 16 bytes that is a tab, a newline or a lower control. */
function breaksAt(at: usize): u64 {
  const bytes = v128.load(at);
  const isLow = i8x16.eq(i8x16.min_u(bytes, i8x16.splat(NEWLINE as i8)), bytes);
  return i8x16.bitmask(isLow) as u32 as u64;
}

/** Lists the breaks from `at` on: more than `wanted` of them, or as many as there are before `end`. */
function listBreaks(at: usize, end: usize, wanted: i32): i32 {
  let list = TABS;
  for (const full = TABS + 4 * wanted; list <= full && at < end; at += 64) {
    let breaks =
      inline.always(breaksAt(at)) |
      (inline.always(breaksAt(at + 16)) << 16) |
      (inline.always(breaksAt(at + 32)) << 32) |
      (inline.always(breaksAt(at + 48)) << 48);
    const next = list + 4 * (popcnt(breaks) as usize);
    // Four at a time whether or not there are so many, since a branch on each would be mispredicted.
    do {
      store<usize>(list, at + (ctz(breaks) as usize));
      breaks &= breaks - 1;
      store<usize>(list, at + (ctz(breaks) as usize), 4);
      breaks &= breaks - 1;
      store<usize>(list, at + (ctz(breaks) as usize), 8);
      breaks &= breaks - 1;
      store<usize>(list, at + (ctz(breaks) as usize), 12);
      breaks &= breaks - 1;
      list += 16;
    } while (list < next);
    list = next;
  }
  return ((list - TABS) >> 2) as i32;
}

/** Ends each call with a tab, and writes a lone dot as `./.`. */
function tidyHeads(cells: i32): void {
  for (let at = HEADS; at < HEADS + 4 * cells; at += 16) {
    const bytes = v128.load(at);
    const isColon = i8x16.eq(bytes, i8x16.splat(COLON as i8));
    const heads = v128.bitselect(i8x16.splat(TAB as i8), bytes, isColon);
    const isLone = i32x4.eq(i32x4.shl(heads, 16), i32x4.splat(((TAB << 8) | DOT) << 16));
    v128.store(at, v128.bitselect(i32x4.splat(UNCALLED), heads, isLone));
  }
}

/**
 * Finds up to `wanted` cells from `at`, which follows a tab, and returns how many end with a tab too.
 * DP follows `depthField` colons, unless that is 0.
 */
export function findCells(at: usize, end: usize, wanted: i32, depthField: i32): i32 {
  const most = min(wanted, listBreaks(at - 1, end, wanted) - 1);
  let listed = 0;
  let cell = 0;
  for (; cell < most && byteAt(load<usize>(TABS + 4 * cell, 4)) == TAB; cell++) {
    const tab = load<usize>(TABS + 4 * cell);
    store<u32>(HEADS + 4 * cell, load<u32>(tab, 1));
    if (depthField == 0) continue;
    // From where the colon after a diploid call stands.
    let colons = inline.always(colonsAt(tab + 4));
    for (let field = depthField; field > 1; field--) colons &= colons - 1;
    store<i32>(SUSPECTS + 4 * listed, cell);
    listed += ((colons == 0) as i32) | ((load<u8>(tab + ctz(colons), 5) == ZERO) as i32);
  }
  suspects = listed;
  tidyHeads(cell);
  return cell;
}
