/**
 * The sums of sums.ts for many trios, two sites at a time.
 *
 * Most terms are sums of the chances of the 16 patterns AAAA to BBBB, which take two operations
 * each. Every plane is zero where its population is not called, so a site that a trio cannot use
 * adds nothing and needs no branch.
 */
import {
  ANCESTRAL,
  CALLED,
  SMOOTHED,
  SMOOTHED_ANCESTRAL,
  WITH_AA,
  WITH_AB,
  WITH_BA,
  WITH_BB,
} from "./planes";
import { TILE_PLANE_BYTES } from "./tile";

/** By a pattern's letters as binary digits, with B for 1. */
export const PATTERNS = memory.data(16 * 8, 16);

// Apart from their definitions, where the compiler would warn that JavaScript cannot pass vectors.
export { addProduct, totalOf };

function usable(p1: usize, p2: usize, p3: usize, at: usize): v128 {
  const first = v128.and(v128.load(p1 + at, CALLED), v128.load(p2 + at, CALLED));
  return v128.and(first, v128.load(p3 + at, CALLED));
}

function addProduct(total: v128, x: v128, y: v128): v128 {
  return f64x2.add(total, f64x2.mul(x, y));
}

function totalOf(lanes: v128): f64 {
  return f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
}

export function add(sums: usize, term: usize, value: f64): void {
  store<f64>(sums + term * 8, load<f64>(sums + term * 8) + value);
}

/** Adds three f64: Σ (x − o)(y − o) for the pairs without P1, P2 and P3 in turn. */
function addAffinitiesOf(p1: usize, p2: usize, p3: usize, o: usize, end: usize, sums: usize): void {
  let bc = f64x2.splat(0);
  let ac = bc;
  let ab = bc;
  for (let at: usize = 0; at < end; at += 16) {
    const mask = usable(p1, p2, p3, at);
    const outgroup = v128.load(o + at);
    const a = v128.and(f64x2.sub(v128.load(p1 + at), outgroup), mask);
    const b = v128.and(f64x2.sub(v128.load(p2 + at), outgroup), mask);
    const c = f64x2.sub(v128.load(p3 + at), outgroup);
    bc = addProduct(bc, b, c);
    ac = addProduct(ac, a, c);
    ab = addProduct(ab, a, b);
  }
  add(sums, 0, totalOf(bc));
  add(sums, 1, totalOf(ac));
  add(sums, 2, totalOf(ab));
}

/**
 * Stores half of the patterns, so that their sums fit in registers: those where P1 and P2 have the
 * same allele, or those where they `differ`.
 */
function sumPatterns(p1: usize, p2: usize, p3: usize, end: usize, differ: bool): void {
  const besideA = differ ? p2 : p2 + ANCESTRAL;
  const besideB = differ ? p2 + ANCESTRAL : p2;
  let aAA = f64x2.splat(0);
  let aAB = aAA;
  let aBA = aAA;
  let aBB = aAA;
  let bAA = aAA;
  let bAB = aAA;
  let bBA = aAA;
  let bBB = aAA;
  for (let at: usize = 0; at < end; at += 16) {
    const a = f64x2.mul(v128.load(p1 + at, ANCESTRAL), v128.load(besideA + at));
    const b = f64x2.mul(v128.load(p1 + at), v128.load(besideB + at));
    let rest = v128.load(p3 + at, WITH_AA);
    aAA = addProduct(aAA, a, rest);
    bAA = addProduct(bAA, b, rest);
    rest = v128.load(p3 + at, WITH_AB);
    aAB = addProduct(aAB, a, rest);
    bAB = addProduct(bAB, b, rest);
    rest = v128.load(p3 + at, WITH_BA);
    aBA = addProduct(aBA, a, rest);
    bBA = addProduct(bBA, b, rest);
    rest = v128.load(p3 + at, WITH_BB);
    aBB = addProduct(aBB, a, rest);
    bBB = addProduct(bBB, b, rest);
  }
  storePatterns(differ ? 0b0100 : 0b0000, aAA, aAB, aBA, aBB);
  storePatterns(differ ? 0b1000 : 0b1100, bAA, bAB, bBA, bBB);
}

function storePatterns(first: usize, aa: v128, ab: v128, ba: v128, bb: v128): void {
  const at = PATTERNS + 8 * first;
  store<f64>(at, totalOf(aa));
  store<f64>(at, totalOf(ab), 8);
  store<f64>(at, totalOf(ba), 16);
  store<f64>(at, totalOf(bb), 24);
}

/** The terms that follow from the patterns. None subtracts where the result could be a denominator. */
export function addFromPatterns(sums: usize): void {
  const AAAB = load<f64>(PATTERNS, 8 * 0b0001);
  const AABA = load<f64>(PATTERNS, 8 * 0b0010);
  const AABB = load<f64>(PATTERNS, 8 * 0b0011);
  const ABAA = load<f64>(PATTERNS, 8 * 0b0100);
  const ABAB = load<f64>(PATTERNS, 8 * 0b0101);
  const ABBA = load<f64>(PATTERNS, 8 * 0b0110);
  const ABBB = load<f64>(PATTERNS, 8 * 0b0111);
  const BAAA = load<f64>(PATTERNS, 8 * 0b1000);
  const BAAB = load<f64>(PATTERNS, 8 * 0b1001);
  const BABA = load<f64>(PATTERNS, 8 * 0b1010);
  const BABB = load<f64>(PATTERNS, 8 * 0b1011);
  const BBAA = load<f64>(PATTERNS, 8 * 0b1100);
  const BBAB = load<f64>(PATTERNS, 8 * 0b1101);
  const BBBA = load<f64>(PATTERNS, 8 * 0b1110);
  add(sums, 0, ABBA);
  add(sums, 1, BABA);
  add(sums, 2, BBAA);
  add(sums, 3, BAAA);
  add(sums, 4, ABAA);
  add(sums, 9, ABBA + ABBB - (BABA + BABB));
  add(sums, 10, ABBA + ABBB + BABA + BABB + 2 * (BBAA + BBAB));

  // With their mirror images: one population stands alone, or P1 is paired with another.
  const alone1 = BAAA + ABBB;
  const alone2 = ABAA + BABB;
  const alone3 = AABA + BBAB;
  const aloneO = AAAB + BBBA;
  const with2 = BBAA + AABB;
  const with3 = BABA + ABAB;
  const withO = ABBA + BAAB;
  add(sums, 11, withO - with3);
  add(sums, 12, withO + with3);
  add(sums, 14, alone1 + alone2 + with3 + withO);
  add(sums, 15, alone1 + alone3 + with2 + withO);
  add(sums, 16, alone1 + aloneO + with2 + with3);
  add(sums, 17, alone2 + alone3 + with2 + with3);
  add(sums, 18, alone2 + aloneO + with2 + withO);
  add(sums, 19, alone3 + aloneO + with3 + withO);
}

/** The denominators of fd, fdM and the f4-ratio. */
function addDenominators(p1: usize, p2: usize, p3: usize, o: usize, end: usize, sums: usize): void {
  let fd = f64x2.splat(0);
  let fdM = fd;
  let f4Ratio = fd;
  for (let at: usize = 0; at < end; at += 16) {
    const mask = usable(p1, p2, p3, at);
    const root = v128.and(v128.load(o + at, ANCESTRAL), mask);
    const a = v128.load(p1 + at);
    const b = v128.load(p2 + at);
    const c = v128.load(p3 + at);
    const donor = f64x2.pmax(b, c);
    fd = addProduct(fd, f64x2.sub(donor, a), f64x2.mul(donor, root));
    const highest = f64x2.pmax(donor, a);
    fdM = addProduct(fdM, f64x2.sub(highest, f64x2.pmin(a, b)), f64x2.mul(highest, root));
    f4Ratio = addProduct(f4Ratio, f64x2.sub(c, a), v128.and(f64x2.sub(c, v128.load(o + at)), mask));
  }
  add(sums, 5, totalOf(fd));
  add(sums, 6, totalOf(fdM));
  add(sums, 13, totalOf(f4Ratio));
}

/** df's two terms, from three patterns of P1 and P2, smoothed, and P3. */
function addDistanceFraction(p1: usize, p2: usize, p3: usize, end: usize, sums: usize): void {
  let abb = f64x2.splat(0);
  let bab = abb;
  let bba = abb;
  for (let at: usize = 0; at < end; at += 16) {
    const a = v128.load(p1 + at, SMOOTHED);
    const b = v128.load(p2 + at, SMOOTHED);
    const c = v128.load(p3 + at);
    abb = addProduct(abb, f64x2.mul(v128.load(p1 + at, SMOOTHED_ANCESTRAL), b), c);
    bab = addProduct(bab, f64x2.mul(a, v128.load(p2 + at, SMOOTHED_ANCESTRAL)), c);
    bba = addProduct(bba, f64x2.mul(a, b), v128.load(p3 + at, ANCESTRAL));
  }
  add(sums, 7, totalOf(abb) - totalOf(bab));
  add(sums, 8, totalOf(abb) + totalOf(bab) + 2 * totalOf(bba));
}

/** P1's planes, up to `CALLED`, at the site that is hidden. */
const HIDDEN = memory.data(5 * 8, 8);

/**
 * With an odd number of sites the last lane is one too many, so P1 is uncalled there for a while:
 * this trades its values for zeros, and a second call trades them back.
 */
function swapHidden(tile: usize, sites: usize): void {
  if (sites % 2 == 0) return;
  for (let plane: usize = 0; plane < 5; plane++) {
    const at = tile + plane * TILE_PLANE_BYTES + 8 * sites;
    const value = load<u64>(at);
    store<u64>(at, load<u64>(HIDDEN + 8 * plane));
    store<u64>(HIDDEN + 8 * plane, value);
  }
}

/** The four addresses are of the first site, in the populations' tiles. */
export function addAffinities(
  p1: usize,
  p2: usize,
  p3: usize,
  o: usize,
  sites: usize,
  sums: usize,
): void {
  swapHidden(p1, sites);
  addAffinitiesOf(p1, p2, p3, o, 8 * sites, sums);
  swapHidden(p1, sites);
}

/** Adds to 20 f64, as `addSums` does. */
export function addTrioSums(
  p1: usize,
  p2: usize,
  p3: usize,
  o: usize,
  sites: usize,
  sums: usize,
): void {
  const end = sites * 8;
  swapHidden(p1, sites);
  sumPatterns(p1, p2, p3, end, false);
  sumPatterns(p1, p2, p3, end, true);
  addFromPatterns(sums);
  addDenominators(p1, p2, p3, o, end, sums);
  addDistanceFraction(p1, p2, p3, end, sums);
  swapHidden(p1, sites);
}
