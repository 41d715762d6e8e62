/**
 * The sums of trios.ts for a whole tile. Trios share the sums over each pair of populations, and each
 * takes off what the pair adds in the gaps of its third. The patterns follow by inclusion and
 * exclusion, and only five sums over all sites are left to each trio.
 *
 * `ba`, `cb` and `ac` are where the pairs' sums are kept, in memory that was zeroed for this tile.
 */
import { ANCESTRAL, CALLED, DRIFT, GAPS, gapsOf, SMOOTHED } from "./planes";
import { TILE_SITES } from "./tile";
import { add, addFromPatterns, addProduct, PATTERNS, totalOf } from "./trios";

const END: usize = 8 * TILE_SITES;
/** Above the rounding error of a tile's sums, so that a denominator of nothing is exactly zero. */
const NOISE = 1e-11;

// A pair's sums, over sites where both are called. X1 and Y1 are the smoothed frequencies.
const X_Y: usize = 0;
const X_Y_O: usize = 8;
const Y: usize = 16;
const Y_O: usize = 24;
const Y_Y: usize = 32;
const O: usize = 40;
const X1_Y1: usize = 48;
const X1_Y: usize = 56;
const X_Y1: usize = 64;
const IS_FILLED: usize = 72;

/** The same for a trio's three pairs, over its own sites. */
const BA = memory.data(80, 16);
const CB = memory.data(80, 16);
const AC = memory.data(80, 16);

/** A plane's values at two sites: those at `first` and `second` if `apart`, or else neighbours. */
function two(plane: usize, first: usize, second: usize, apart: bool): v128 {
  if (!apart) return v128.load(plane + first);
  return v128.load64_lane(plane + second, v128.load64_zero(plane + first), 1);
}

/** Stores two sums side by side. In gaps, they are taken off those at `whole`. */
function storeTwo(sums: usize, whole: usize, first: v128, second: v128, inGaps: bool): void {
  const both = f64x2.add(f64x2.shuffle(first, second, 0, 2), f64x2.shuffle(first, second, 1, 3));
  v128.store(sums, inGaps ? f64x2.sub(v128.load(whole), both) : both);
}

/** A pair's sums over the tile, or, `inGaps`, what is left of `whole` without the gaps of `z`. */
function sumPair(
  x: usize,
  y: usize,
  z: usize,
  o: usize,
  whole: usize,
  sums: usize,
  inGaps: bool,
): void {
  const zero = f64x2.splat(0);
  let xy = zero;
  let xyo = zero;
  let ys = zero;
  let yo = zero;
  let yy = zero;
  let os = zero;
  let x1y1 = zero;
  let x1y = zero;
  let xy1 = zero;
  const end = inGaps ? z + 4 * gapsOf(z) : END;
  for (let at = inGaps ? z : 0; at < end; at += inGaps ? 8 : 16) {
    const i = inGaps ? load<usize>(at, GAPS) : at;
    const j = inGaps ? load<usize>(at, GAPS + 4) : at;
    const x1 = inline.always(two(x + SMOOTHED, i, j, inGaps));
    const y1 = inline.always(two(y + SMOOTHED, i, j, inGaps));
    const x0 = inline.always(two(x, i, j, inGaps));
    xy1 = addProduct(xy1, x0, y1);
    const smoothed = f64x2.mul(x1, y1);
    x1y1 = f64x2.add(x1y1, smoothed);
    const called = f64x2.gt(smoothed, zero);
    const y0 = v128.and(inline.always(two(y, i, j, inGaps)), called);
    x1y = addProduct(x1y, x1, y0);
    const o0 = v128.and(inline.always(two(o, i, j, inGaps)), called);
    const withOutgroup = f64x2.mul(y0, o0);
    xy = addProduct(xy, x0, y0);
    xyo = addProduct(xyo, x0, withOutgroup);
    ys = f64x2.add(ys, y0);
    yo = f64x2.add(yo, withOutgroup);
    yy = addProduct(yy, y0, y0);
    os = f64x2.add(os, o0);
  }
  inline.always(storeTwo(sums + X_Y, whole + X_Y, xy, xyo, inGaps));
  inline.always(storeTwo(sums + Y, whole + Y, ys, yo, inGaps));
  inline.always(storeTwo(sums + Y_Y, whole + Y_Y, yy, os, inGaps));
  inline.always(storeTwo(sums + X1_Y1, whole + X1_Y1, x1y1, x1y, inGaps));
  inline.always(storeTwo(sums + X_Y1, whole + X_Y1, xy1, zero, inGaps));
}

/** Where the sums of `x` and `y` are, over the sites where `z` is called too. */
function pairWithin(x: usize, y: usize, z: usize, o: usize, pair: usize, spare: usize): usize {
  if (!load<bool>(pair, IS_FILLED)) {
    inline.always(sumPair(x, y, z, o, pair, pair, false));
    store<bool>(pair, true, IS_FILLED);
  }
  if (gapsOf(z) == 0) return pair;
  inline.always(sumPair(x, y, z, o, pair, spare, true));
  return spare;
}

/** Σ (x − o)(y − o), over the sites where `z` is called too. */
function affinity(x: usize, y: usize, z: usize, pair: usize): f64 {
  x += DRIFT;
  y += DRIFT;
  if (!load<bool>(pair, IS_FILLED)) {
    let all = f64x2.splat(0);
    for (let at: usize = 0; at < END; at += 16) {
      all = addProduct(all, v128.load(x + at), v128.load(y + at));
    }
    store<f64>(pair, totalOf(all));
    store<bool>(pair, true, IS_FILLED);
  }
  let first = 0.0;
  let second = 0.0;
  for (const end = z + 4 * gapsOf(z); z < end; z += 8) {
    const i = load<usize>(z, GAPS);
    const j = load<usize>(z, GAPS + 4);
    first += load<f64>(x + i) * load<f64>(y + i);
    second += load<f64>(x + j) * load<f64>(y + j);
  }
  return load<f64>(pair) - (first + second);
}

export function addWholeAffinities(
  p1: usize,
  p2: usize,
  p3: usize,
  _o: usize,
  ba: usize,
  cb: usize,
  ac: usize,
  sums: usize,
): void {
  add(sums, 0, inline.always(affinity(p3, p2, p1, cb)));
  add(sums, 1, inline.always(affinity(p1, p3, p2, ac)));
  add(sums, 2, inline.always(affinity(p2, p1, p3, ba)));
}

function cleaned(value: f64): f64 {
  return abs(value) < NOISE ? 0 : value;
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
): void {
  const at = PATTERNS + 8 * allele;
  store<f64>(at, cleaned(c - ac - bc + abc), 8 * 0b0010);
  store<f64>(at, cleaned(b - ab - bc + abc), 8 * 0b0100);
  store<f64>(at, cleaned(bc - abc), 8 * 0b0110);
  store<f64>(at, cleaned(a - ab - ac + abc), 8 * 0b1000);
  store<f64>(at, cleaned(ac - abc), 8 * 0b1010);
  store<f64>(at, cleaned(ab - abc), 8 * 0b1100);
  store<f64>(at, cleaned(abc), 8 * 0b1110);
}

// What `sumTriples` found: Σ a b c, Σ a b c (1 − o), and Σ a b c with a and b smoothed.
let triples = 0.0;
let rootedTriples = 0.0;
let smoothedTriples = 0.0;

/** Also adds the denominators of fd and fdM, which alone are not zero in a gap of their own accord. */
function sumTriples(p1: usize, p2: usize, p3: usize, o: usize, sums: usize, hasGaps: bool): void {
  const zero = f64x2.splat(0);
  let plain = zero;
  let rooted = zero;
  let smoothed = zero;
  let fd = zero;
  let fdM = zero;
  for (let at: usize = 0; at < END; at += 16) {
    const a = v128.load(p1 + at);
    const b = v128.load(p2 + at);
    const c = v128.load(p3 + at);
    const both = f64x2.mul(v128.load(p1 + at, SMOOTHED), v128.load(p2 + at, SMOOTHED));
    smoothed = addProduct(smoothed, both, c);
    let root = v128.load(o + at, ANCESTRAL);
    if (hasGaps) root = v128.and(v128.and(root, v128.load(p3 + at, CALLED)), f64x2.gt(both, zero));
    const all = f64x2.mul(f64x2.mul(a, b), c);
    plain = f64x2.add(plain, all);
    rooted = addProduct(rooted, all, root);
    const donor = f64x2.pmax(b, c);
    fd = addProduct(fd, f64x2.sub(donor, a), f64x2.mul(donor, root));
    const highest = f64x2.pmax(donor, a);
    fdM = addProduct(fdM, f64x2.sub(highest, f64x2.pmin(a, b)), f64x2.mul(highest, root));
  }
  add(sums, 5, totalOf(fd));
  add(sums, 6, totalOf(fdM));
  triples = totalOf(plain);
  rootedTriples = totalOf(rooted);
  smoothedTriples = totalOf(smoothed);
}

export function addWholeSums(
  p1: usize,
  p2: usize,
  p3: usize,
  o: usize,
  ba: usize,
  cb: usize,
  ac: usize,
  sums: usize,
): void {
  if (gapsOf(p1) | gapsOf(p2) | gapsOf(p3)) inline.always(sumTriples(p1, p2, p3, o, sums, true));
  else inline.always(sumTriples(p1, p2, p3, o, sums, false));
  ba = pairWithin(p2, p1, p3, o, ba, BA);
  cb = pairWithin(p3, p2, p1, o, cb, CB);
  ac = pairWithin(p1, p3, p2, o, ac, AC);

  // Each is weighted by o.
  const aO = load<f64>(ba, Y_O);
  const bO = load<f64>(cb, Y_O);
  const cO = load<f64>(ac, Y_O);
  const abO = load<f64>(ba, X_Y_O);
  const acO = load<f64>(ac, X_Y_O);
  const bcO = load<f64>(cb, X_Y_O);
  const abcO = triples - rootedTriples;
  inline.always(storePatterns(1, aO, bO, cO, abO, acO, bcO, abcO));
  const outgroupAlone = load<f64>(ba, O) - aO - bO - cO + abO + acO + bcO - abcO;
  store<f64>(PATTERNS, cleaned(outgroupAlone), 8 * 0b0001);
  inline.always(
    storePatterns(
      0,
      load<f64>(ba, Y) - aO,
      load<f64>(cb, Y) - bO,
      load<f64>(ac, Y) - cO,
      load<f64>(ba, X_Y) - abO,
      load<f64>(ac, X_Y) - acO,
      load<f64>(cb, X_Y) - bcO,
      rootedTriples,
    ),
  );
  addFromPatterns(sums);

  const aWithC = load<f64>(ac, X1_Y);
  const bWithC = load<f64>(cb, X_Y1);
  add(sums, 7, cleaned(bWithC - aWithC));
  add(sums, 8, cleaned(aWithC + bWithC + 2 * load<f64>(ba, X1_Y1) - 4 * smoothedTriples));
  add(sums, 13, cleaned(load<f64>(ac, Y_Y) - cO - load<f64>(ac, X_Y) + aO));
}
