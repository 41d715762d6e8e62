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
