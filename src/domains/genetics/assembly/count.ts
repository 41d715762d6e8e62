/**
 * Counts alleles in four populations, and keeps the sites where each has a called one.
 *
 * `masks` holds a plane for each population, and `ranges` two u32 for each: the byte offsets between
 * which its mask has bits. A kept site adds its row's address to `used`, and eight u16 to `counts`:
 * ALT alleles in the four populations, then called alleles. Returns the number of kept sites.
 */
export function countAlleles(
  rows: usize,
  sites: i32,
  planeBytes: usize,
  masks: usize,
  ranges: usize,
  counts: usize,
  used: usize,
): i32 {
  let kept = 0;
  for (let site = 0; site < sites; site++, rows += 3 * planeBytes) {
    let allCalled = 1;
    for (let population: usize = 0; population < 4; population++) {
      const mask = masks + population * planeBytes;
      const end = load<usize>(ranges + population * 8, 4);
      let alt: u64 = 0;
      let called: u64 = 0;
      for (let at = load<usize>(ranges + population * 8); at < end; at += 8) {
        const members = load<u64>(mask + at);
        alt += popcnt(load<u64>(rows + at) & members);
        called += popcnt(load<u64>(rows + planeBytes + at) & members);
      }
      store<u16>(counts + kept * 16 + population * 2, alt);
      store<u16>(counts + kept * 16 + population * 2, called, 8);
      allCalled &= (called != 0) as i32;
    }
    store<usize>(used + kept * 4, rows);
    kept += allCalled;
  }
  return kept;
}

/** The bits set in one plane of consecutive rows. `plane` is its address in the first row. */
export function countPlane(plane: usize, sites: i32, planeBytes: usize): f64 {
  let bits: u64 = 0;
  for (let site = 0; site < sites; site++, plane += 3 * planeBytes) {
    for (let at: usize = 0; at < planeBytes; at += 8) bits += popcnt(load<u64>(plane + at));
  }
  return bits as f64;
}

/**
 * Writes ten u32: the eight counts summed over at most 65,536 sites, then the number of sites where
 * ALT is half or more of the outgroup, then where it is exactly half.
 */
export function totalCounts(counts: usize, sites: i32, totals: usize): void {
  let alt = i32x4.splat(0);
  let called = alt;
  let flipped = 0;
  let tied = 0;
  for (let site = 0; site < sites; site++, counts += 16) {
    alt = i32x4.add(alt, v128.load16x4_u(counts));
    called = i32x4.add(called, v128.load16x4_u(counts, 8));
    const excess = 2 * (load<u16>(counts, 6) as i32) - (load<u16>(counts, 14) as i32);
    flipped += (excess >= 0) as i32;
    tied += (excess == 0) as i32;
  }
  v128.store(totals, alt);
  v128.store(totals, called, 16);
  store<u32>(totals, flipped, 32);
  store<u32>(totals, tied, 36);
}
