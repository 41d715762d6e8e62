/** A column holds one population's counts, a u32 a site: ALT alleles low, called alleles high. */

/**
 * Writes a column of `sites` counts for each population, one after the other. `masks` and `ranges`
 * are as for `countAlleles`.
 */
export function countColumns(
  rows: usize,
  sites: usize,
  planeBytes: usize,
  masks: usize,
  ranges: usize,
  populations: usize,
  columns: usize,
): void {
  for (let population: usize = 0; population < populations; population++) {
    const mask = masks + population * planeBytes;
    const start = load<usize>(ranges + population * 8);
    const end = load<usize>(ranges + population * 8, 4);
    let row = rows;
    for (let site: usize = 0; site < sites; site++, row += 3 * planeBytes, columns += 4) {
      let counts: u64 = 0;
      for (let at = start; at < end; at += 8) {
        const members = load<u64>(mask + at);
        counts += popcnt(load<u64>(row + at) & members);
        counts += popcnt(load<u64>(row + planeBytes + at) & members) << 16;
      }
      store<u32>(columns, counts);
    }
  }
}

/**
 * Keeps the sites where each of four columns has a called allele, in the form that `countAlleles`
 * writes. A kept site adds `first + site * step` to `used`. Returns the number of kept sites.
 */
export function gatherQuartet(
  p1: usize,
  p2: usize,
  p3: usize,
  outgroup: usize,
  sites: usize,
  counts: usize,
  used: usize,
  first: usize,
  step: usize,
): usize {
  let kept: usize = 0;
  for (let at: usize = 0; at < 4 * sites; at += 4, first += step) {
    let four = v128.load32_zero(p1 + at);
    four = v128.load32_lane(p2 + at, four, 1);
    four = v128.load32_lane(p3 + at, four, 2);
    four = v128.load32_lane(outgroup + at, four, 3);
    v128.store(counts + kept * 16, i16x8.shuffle(four, four, 0, 2, 4, 6, 1, 3, 5, 7));
    store<usize>(used + kept * 4, first);
    kept += i32x4.all_true(four) as usize;
  }
  return kept;
}

/** Writes a bit for each site at which a population is called. `sites` is a multiple of 8. */
export function markCalled(column: usize, sites: usize, bits: usize): void {
  const zero = i32x4.splat(0);
  for (const end = column + 4 * sites; column < end; column += 32) {
    const low = i32x4.bitmask(i32x4.ne(v128.load(column), zero));
    store<u8>(bits++, low | (i32x4.bitmask(i32x4.ne(v128.load(column, 16), zero)) << 4));
  }
}

function usedAt(p1: usize, p2: usize, p3: usize, o: usize, at: usize): u64 {
  return load<u64>(p1 + at) & load<u64>(p2 + at) & load<u64>(p3 + at) & load<u64>(o + at);
}

/** The sites at which four populations' bits are all set. `sites` is a multiple of 64. */
export function countUsed(p1: usize, p2: usize, p3: usize, o: usize, sites: usize): u32 {
  let used: u64 = 0;
  for (let at: usize = 0; at < sites / 8; at += 8) used += popcnt(usedAt(p1, p2, p3, o, at));
  return used as u32;
}

/** The one of those sites that has `rank` others before it. There must be one. */
export function findUsed(p1: usize, p2: usize, p3: usize, o: usize, rank: u32): usize {
  let at: usize = 0;
  let used = usedAt(p1, p2, p3, o, at);
  for (; rank >= (popcnt(used) as u32); used = usedAt(p1, p2, p3, o, at)) {
    rank -= popcnt(used) as u32;
    at += 8;
  }
  for (; rank > 0; rank--) used &= used - 1;
  return at * 8 + (ctz(used) as usize);
}
