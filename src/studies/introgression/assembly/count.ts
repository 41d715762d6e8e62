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
