const SQUARE = memory.data(64 * 16, 16);

/**
 * ORs two planes into `deviations`: the alleles whose being called differs from `reference`, then
 * the unphased heterozygotes. `used` lists the addresses of the rows.
 */
export function markDeviations(
  used: usize,
  sites: i32,
  planeBytes: usize,
  reference: usize,
  deviations: usize,
): void {
  for (let at: usize = 0; at < planeBytes; at += 16) {
    const expected = v128.load(reference + at);
    let changed = v128.load(deviations + at);
    let unphased = v128.load(deviations + planeBytes + at);
    for (let site = 0; site < sites; site++) {
      const called = load<usize>(used + site * 4) + planeBytes + at;
      changed = v128.or(changed, v128.xor(v128.load(called), expected));
      unphased = v128.or(unphased, v128.load(called + planeBytes));
    }
    v128.store(deviations + at, changed);
    v128.store(deviations + planeBytes + at, unphased);
  }
}

/** Transposes two 64 × 64 bit matrices, one in each lane, by swapping ever smaller corners. */
function transposeSquare(): void {
  let corner: u64 = 0xffffffff;
  for (let size = 32; size > 0; size >>= 1, corner ^= corner << size) {
    const mask = i64x2.splat(corner);
    for (let row = 0; row < 64; row = (row + size + 1) & ~size) {
      const upper = v128.load(SQUARE + row * 16);
      const lower = v128.load(SQUARE + (row + size) * 16);
      const swapped = v128.and(v128.xor(i64x2.shr_u(upper, size), lower), mask);
      v128.store(SQUARE + row * 16, v128.xor(upper, i64x2.shl(swapped, size)));
      v128.store(SQUARE + (row + size) * 16, v128.xor(lower, swapped));
    }
  }
}

/**
 * Turns the 128 ALT bits at byte `at` of each listed row into 128 haplotypes, `stride` bytes apart,
 * with a bit for each site.
 */
export function transposeRows(
  used: usize,
  sites: i32,
  at: usize,
  haplotypes: usize,
  stride: usize,
): void {
  for (let from = 0; from < sites; from += 64, haplotypes += 8) {
    for (let row = 0; row < 64; row++) {
      const site = from + row;
      const bits = site < sites ? v128.load(load<usize>(used + site * 4) + at) : i64x2.splat(0);
      v128.store(SQUARE + row * 16, bits);
    }
    transposeSquare();
    for (let bit: usize = 0; bit < 64; bit++) {
      store<u64>(haplotypes + bit * stride, load<u64>(SQUARE + bit * 16));
      store<u64>(haplotypes + (bit + 64) * stride, load<u64>(SQUARE + bit * 16, 8));
    }
  }
}

function accumulate(cell: usize, differences: u64): void {
  store<u32>(cell, load<u32>(cell) + (differences as u32));
}

/**
 * Adds the differences between every haplotype in `xs` and every one in `ys`, both lists of
 * addresses of even length, to a u32 matrix. Two by two, so that each load serves two popcounts.
 */
export function addPairDistances(
  xs: usize,
  xCount: usize,
  ys: usize,
  yCount: usize,
  sites: usize,
  distances: usize,
): void {
  const bytes = ((sites + 63) >> 6) << 3;
  for (let i: usize = 0; i < xCount; i += 2) {
    const x0 = load<usize>(xs + i * 4);
    const x1 = load<usize>(xs + i * 4, 4);
    for (let j: usize = 0; j < yCount; j += 2) {
      const y0 = load<usize>(ys + j * 4);
      const y1 = load<usize>(ys + j * 4, 4);
      // Two counts share each accumulator, which leaves enough registers for the addresses.
      let first: u64 = 0;
      let second: u64 = 0;
      for (let at: usize = 0; at < bytes; at += 8) {
        const a = load<u64>(y0 + at);
        const b = load<u64>(y1 + at);
        const p = load<u64>(x0 + at);
        const q = load<u64>(x1 + at);
        first += popcnt(p ^ a) + (popcnt(p ^ b) << 32);
        second += popcnt(q ^ a) + (popcnt(q ^ b) << 32);
      }
      const cell = distances + (i * yCount + j) * 4;
      accumulate(cell, first);
      accumulate(cell + 4, first >> 32);
      accumulate(cell + yCount * 4, second);
      accumulate(cell + yCount * 4 + 4, second >> 32);
    }
  }
}
