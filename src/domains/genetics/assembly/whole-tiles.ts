/**
 * The sums of trios.ts for a whole tile in which a trio is called wherever the outgroup is. All such
 * trios use the same sites, so they can share the sums over each pair of populations. The patterns
 * follow by inclusion and exclusion, and only five sums are left to each trio.
 *
 * `ab`, `ac` and `bc` are where the pairs' sums are kept, in memory that was zeroed for this tile.
 */
import {
  ANCESTRAL,
  SMOOTHED,
  TOTAL_BA,
  TOTAL_BB,
  TOTAL_CALLED,
  TOTAL_SQUARES,
  WITH_BA,
  WITH_BB,
} from "./planes";
import { TILE_SITES } from "./tile";
import { add, addFromPatterns, addProduct, PATTERNS, totalOf } from "./trios";

const END: usize = 8 * TILE_SITES;
/** Above the rounding error of a tile's sums, so that a denominator of nothing is exactly zero. */
const NOISE = 1e-11;

// A pair's sums, with x′ for the smoothed frequency: x y (1 − o), x y o, x′ y′ and x′ y.
const WITH_ANCESTRAL: usize = 0;
const WITH_DERIVED: usize = 8;
const BOTH_SMOOTHED: usize = 16;
const FIRST_SMOOTHED: usize = 24;
const IS_FILLED: usize = 32;

function fillPair(x: usize, y: usize, pair: usize): void {
  if (load<bool>(pair, IS_FILLED)) return;
  let withAncestral = f64x2.splat(0);
  let withDerived = withAncestral;
  let both = withAncestral;
  let first = withAncestral;
  for (let at: usize = 0; at < END; at += 16) {
    const frequency = v128.load(x + at);
    const smoothed = v128.load(x + at, SMOOTHED);
    withAncestral = addProduct(withAncestral, frequency, v128.load(y + at, WITH_BA));
    withDerived = addProduct(withDerived, frequency, v128.load(y + at, WITH_BB));
    both = addProduct(both, smoothed, v128.load(y + at, SMOOTHED));
    first = addProduct(first, smoothed, v128.load(y + at));
  }
  store<f64>(pair, totalOf(withAncestral), WITH_ANCESTRAL);
  store<f64>(pair, totalOf(withDerived), WITH_DERIVED);
  store<f64>(pair, totalOf(both), BOTH_SMOOTHED);
  store<f64>(pair, totalOf(first), FIRST_SMOOTHED);
  store<bool>(pair, true, IS_FILLED);
}

function cleaned(value: f64): f64 {
  return abs(value) < NOISE ? 0 : value;
}

/** Σ (x − o)(y − o). */
function affinity(x: usize, y: usize, o: usize, pair: usize): f64 {
  const product = load<f64>(pair, WITH_ANCESTRAL) + load<f64>(pair, WITH_DERIVED);
  return product - load<f64>(x, TOTAL_BB) - load<f64>(y, TOTAL_BB) + load<f64>(o, TOTAL_SQUARES);
}

export function addWholeAffinities(
  p1: usize,
  p2: usize,
  p3: usize,
  o: usize,
  ab: usize,
  ac: usize,
  bc: usize,
  sums: usize,
): void {
  fillPair(p1, p2, ab);
  fillPair(p1, p3, ac);
  fillPair(p2, p3, bc);
  add(sums, 0, affinity(p2, p3, o, bc));
  add(sums, 1, affinity(p1, p3, o, ac));
  add(sums, 2, affinity(p1, p2, o, ab));
  add(sums, 3, load<f64>(o, TOTAL_CALLED));
}

/** The patterns that end in the outgroup's `allele`, from sums of products weighted by its chance. */
function storePatterns(
  allele: usize,
  a: f64,
  b: f64,
  c: f64,
  ab: f64,
  ac: f64,
  bc: f64,
  abc: f64,
  all: f64,
): void {
  const at = PATTERNS + 8 * allele;
  store<f64>(at, cleaned(all - a - b - c + ab + ac + bc - abc));
  store<f64>(at, cleaned(c - ac - bc + abc), 8 * 0b0010);
  store<f64>(at, cleaned(b - ab - bc + abc), 8 * 0b0100);
  store<f64>(at, cleaned(bc - abc), 8 * 0b0110);
  store<f64>(at, cleaned(a - ab - ac + abc), 8 * 0b1000);
  store<f64>(at, cleaned(ac - abc), 8 * 0b1010);
  store<f64>(at, cleaned(ab - abc), 8 * 0b1100);
  store<f64>(at, abc, 8 * 0b1110);
}

export function addWholeSums(
  p1: usize,
  p2: usize,
  p3: usize,
  o: usize,
  ab: usize,
  ac: usize,
  bc: usize,
  sums: usize,
): void {
  let withAncestral = f64x2.splat(0);
  let withDerived = withAncestral;
  let smoothed = withAncestral;
  let fd = withAncestral;
  let fdM = withAncestral;
  for (let at: usize = 0; at < END; at += 16) {
    const a = v128.load(p1 + at);
    const b = v128.load(p2 + at);
    const c = v128.load(p3 + at);
    const root = v128.load(o + at, ANCESTRAL);
    const both = f64x2.mul(a, b);
    withAncestral = addProduct(withAncestral, both, v128.load(p3 + at, WITH_BA));
    withDerived = addProduct(withDerived, both, v128.load(p3 + at, WITH_BB));
    smoothed = addProduct(
      smoothed,
      f64x2.mul(v128.load(p1 + at, SMOOTHED), v128.load(p2 + at, SMOOTHED)),
      c,
    );
    const donor = f64x2.pmax(b, c);
    fd = addProduct(fd, f64x2.sub(donor, a), f64x2.mul(donor, root));
    const highest = f64x2.pmax(donor, a);
    fdM = addProduct(fdM, f64x2.sub(highest, f64x2.pmin(a, b)), f64x2.mul(highest, root));
  }
  add(sums, 5, totalOf(fd));
  add(sums, 6, totalOf(fdM));

  fillPair(p1, p2, ab);
  fillPair(p1, p3, ac);
  fillPair(p2, p3, bc);
  const derived = load<f64>(o, TOTAL_BA) + load<f64>(o, TOTAL_BB);
  for (let allele: usize = 0; allele < 2; allele++) {
    // The sums with the outgroup's derived allele lie just after those with its ancestral one.
    const shift: usize = 8 * allele;
    storePatterns(
      allele,
      load<f64>(p1 + shift, TOTAL_BA),
      load<f64>(p2 + shift, TOTAL_BA),
      load<f64>(p3 + shift, TOTAL_BA),
      load<f64>(ab + shift, WITH_ANCESTRAL),
      load<f64>(ac + shift, WITH_ANCESTRAL),
      load<f64>(bc + shift, WITH_ANCESTRAL),
      allele ? totalOf(withDerived) : totalOf(withAncestral),
      allele ? derived : load<f64>(o, TOTAL_CALLED) - derived,
    );
  }
  addFromPatterns(sums);

  const aWithC = load<f64>(ac, FIRST_SMOOTHED);
  const bWithC = load<f64>(bc, FIRST_SMOOTHED);
  add(sums, 7, bWithC - aWithC);
  add(sums, 8, aWithC + bWithC + 2 * load<f64>(ab, BOTH_SMOOTHED) - 4 * totalOf(smoothed));
  const drift =
    load<f64>(p3, TOTAL_SQUARES) - 2 * load<f64>(p3, TOTAL_BB) + load<f64>(o, TOTAL_SQUARES);
  add(sums, 13, cleaned(drift - affinity(p1, p3, o, ac)));
}
