function mismatch(x: f64, y: f64): f64 {
  return x + y - 2 * x * y;
}

function add(sums: usize, term: usize, value: f64): void {
  store<f64>(sums + term * 8, load<f64>(sums + term * 8) + value);
}

function derived(counts: usize, population: usize, swap: bool): f64 {
  const alt = load<u16>(counts + population * 2) as i32;
  const called = load<u16>(counts + population * 2, 8) as i32;
  return select(called - alt, alt, swap) as f64;
}

/**
 * Adds every site's terms to the 20 f64 at `sums`, in the order of `TERMS` in statistics/sums.ts.
 * `counts` is what `countAlleles` wrote.
 */
export function addSums(counts: usize, sites: i32, byOutgroup: bool, sums: usize): void {
  for (let site = 0; site < sites; site++, counts += 16) {
    const swap = byOutgroup && 2 * (load<u16>(counts, 6) as i32) >= (load<u16>(counts, 14) as i32);
    const k1 = derived(counts, 0, swap);
    const k2 = derived(counts, 1, swap);
    const n1 = load<u16>(counts, 8) as f64;
    const n2 = load<u16>(counts, 10) as f64;
    const a = k1 / n1;
    const b = k2 / n2;
    const c = derived(counts, 2, swap) / (load<u16>(counts, 12) as f64);
    const o = derived(counts, 3, swap) / (load<u16>(counts, 14) as f64);

    const shared = c * (1 - o);
    const unshared = (1 - c) * (1 - o);
    add(sums, 0, (1 - a) * b * shared);
    add(sums, 1, a * (1 - b) * shared);
    add(sums, 2, a * b * unshared);
    add(sums, 3, a * (1 - b) * unshared);
    add(sums, 4, (1 - a) * b * unshared);

    // Pseudo-minimum and -maximum are single instructions; the scalar ones branch for NaN.
    const donor = f64x2.pmax(f64x2.splat(b), f64x2.splat(c));
    const d = f64x2.extract_lane(donor, 0);
    const e = f64x2.extract_lane(f64x2.pmax(donor, f64x2.splat(a)), 0);
    const lower = f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
    add(sums, 5, (d - a) * d * (1 - o));
    add(sums, 6, (e - lower) * e * (1 - o));

    const smoothA = (k1 + 1) / (n1 + 2);
    const smoothB = (k2 + 1) / (n2 + 2);
    const towardsP2 = smoothB * mismatch(smoothA, c);
    const towardsP1 = smoothA * mismatch(smoothB, c);
    add(sums, 7, towardsP2 - towardsP1);
    add(sums, 8, towardsP2 + towardsP1);

    const ab = mismatch(a, b);
    const ac = mismatch(a, c);
    const bc = mismatch(b, c);
    const co = mismatch(c, o);
    add(sums, 9, b * ac - a * bc);
    add(sums, 10, b * ac + a * bc);
    add(sums, 11, (b - a) * (c - o));
    add(sums, 12, ab * co);
    add(sums, 13, (c - a) * (c - o));
    add(sums, 14, ab);
    add(sums, 15, ac);
    add(sums, 16, mismatch(a, o));
    add(sums, 17, bc);
    add(sums, 18, mismatch(b, o));
    add(sums, 19, co);
  }
}
