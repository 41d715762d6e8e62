/**
 * Packs int8 alleles (negative for missing), `width` to a site, into the first two planes of rows.
 * Unless `flags` is 0, it gets a 1 for each site with an allele above 1.
 */
export function packRows(
  alleles: usize,
  sites: i32,
  width: usize,
  rows: usize,
  planeBytes: usize,
  flags: usize,
): void {
  const zero = i8x16.splat(0);
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const whole = width & ~31;
  for (let site = 0; site < sites; site++) {
    let highest = zero;
    let column: usize = 0;
    for (; column < whole; column += 32) {
      const low = v128.load(alleles + column);
      const high = v128.load(alleles + column, 16);
      const alt =
        i8x16.bitmask(i8x16.gt_s(low, zero)) | (i8x16.bitmask(i8x16.gt_s(high, zero)) << 16);
      store<u32>(rows + (column >> 3), alt);
      store<u32>(
        rows + planeBytes + (column >> 3),
        ~(i8x16.bitmask(low) | (i8x16.bitmask(high) << 16)),
      );
      highest = i8x16.max_s(highest, i8x16.max_s(low, high));
    }
    for (; column < width; column += 16) {
      // Lanes past the end belong to the next site: make them read as missing.
      const beyond = i8x16.ge_s(lanes, i8x16.splat((width - column) as i8));
      const rest = v128.or(v128.load(alleles + column), beyond);
      store<u16>(rows + (column >> 3), i8x16.bitmask(i8x16.gt_s(rest, zero)));
      store<u16>(rows + planeBytes + (column >> 3), ~i8x16.bitmask(rest));
      highest = i8x16.max_s(highest, rest);
    }
    if (flags && v128.any_true(i8x16.gt_s(highest, i8x16.splat(1)))) store<u8>(flags + site, 1);
    alleles += width;
    rows += 3 * planeBytes;
  }
}
