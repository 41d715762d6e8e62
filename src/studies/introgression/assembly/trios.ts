/**
 * The sums of sums.ts for many trios, two sites at a time. Every term is zero where all frequencies
 * are, so a site that a trio cannot use is masked and needs no branch.
 */
import { TILE_PLANE_BYTES } from "./tile";

const SMOOTHED: usize = TILE_PLANE_BYTES;
const CALLED: usize = 2 * TILE_PLANE_BYTES;

/** Fills a population's tile from its column. It counts as called only where the outgroup is too. */
export function expandColumn(
  column: usize,
  outgroup: usize,
  sites: usize,
  byOutgroup: bool,
  tile: usize,
): void {
  for (let at: usize = 0; at < 4 * sites; at += 4, tile += 8) {
    const called = load<u16>(column + at, 2) as i32;
    const outgroupCalled = load<u16>(outgroup + at, 2) as i32;
    const swap = byOutgroup && 2 * (load<u16>(outgroup + at) as i32) >= outgroupCalled;
    const alt = load<u16>(column + at) as i32;
    const derived = select(called - alt, alt, swap) as f64;
    store<f64>(tile, derived / (max(called, 1) as f64));
    store<f64>(tile, (derived + 1) / ((called + 2) as f64), SMOOTHED);
    store<i64>(tile, -((min(called, outgroupCalled) > 0) as i64), CALLED);
  }
}

function usable(p1: usize, p2: usize, p3: usize, at: usize): v128 {
  const first = v128.and(v128.load(p1 + at, CALLED), v128.load(p2 + at, CALLED));
  return v128.and(first, v128.load(p3 + at, CALLED));
}

function addLanes(sums: usize, term: usize, lanes: v128): void {
  const total = f64x2.extract_lane(lanes, 0) + f64x2.extract_lane(lanes, 1);
  store<f64>(sums + term * 8, load<f64>(sums + term * 8) + total);
}

function addProduct(total: v128, x: v128, y: v128): v128 {
  return f64x2.add(total, f64x2.mul(x, y));
}

function mismatch(x: v128, y: v128): v128 {
  const both = f64x2.mul(x, y);
  return f64x2.sub(f64x2.add(x, y), f64x2.add(both, both));
}

/** Adds four f64: Σ (x − o)(y − o) for the pairs without P1, P2 and P3 in turn, then the sites. */
function addAffinitiesOf(p1: usize, p2: usize, p3: usize, o: usize, end: usize, sums: usize): void {
  let bc = f64x2.splat(0);
  let ac = bc;
  let ab = bc;
  let sites = bc;
  for (let at: usize = 0; at < end; at += 16) {
    const mask = usable(p1, p2, p3, at);
    const outgroup = v128.load(o + at);
    const a = v128.and(f64x2.sub(v128.load(p1 + at), outgroup), mask);
    const b = v128.and(f64x2.sub(v128.load(p2 + at), outgroup), mask);
    const c = f64x2.sub(v128.load(p3 + at), outgroup);
    bc = addProduct(bc, b, c);
    ac = addProduct(ac, a, c);
    ab = addProduct(ab, a, b);
    sites = i64x2.sub(sites, mask);
  }
  addLanes(sums, 0, bc);
  addLanes(sums, 1, ac);
  addLanes(sums, 2, ab);
  const count = i64x2.extract_lane(sites, 0) + i64x2.extract_lane(sites, 1);
  store<f64>(sums, load<f64>(sums, 24) + (count as f64), 24);
}

function addPatterns(p1: usize, p2: usize, p3: usize, o: usize, end: usize, sums: usize): void {
  const one = f64x2.splat(1);
  let abba = f64x2.splat(0);
  let baba = abba;
  let bbaa = abba;
  let baaa = abba;
  let abaa = abba;
  let fd = abba;
  let fdM = abba;
  for (let at: usize = 0; at < end; at += 16) {
    const root = v128.and(f64x2.sub(one, v128.load(o + at)), usable(p1, p2, p3, at));
    const a = v128.load(p1 + at);
    const b = v128.load(p2 + at);
    const c = v128.load(p3 + at);
    const donor = f64x2.pmax(b, c);
    fd = addProduct(fd, f64x2.sub(donor, a), f64x2.mul(donor, root));
    const highest = f64x2.pmax(donor, a);
    fdM = addProduct(fdM, f64x2.sub(highest, f64x2.pmin(a, b)), f64x2.mul(highest, root));

    const shared = f64x2.mul(c, root);
    const unshared = f64x2.sub(root, shared);
    const both = f64x2.mul(a, b);
    bbaa = addProduct(bbaa, both, unshared);
    const onlyB = f64x2.sub(b, both);
    abba = addProduct(abba, onlyB, shared);
    abaa = addProduct(abaa, onlyB, unshared);
    const onlyA = f64x2.sub(a, both);
    baba = addProduct(baba, onlyA, shared);
    baaa = addProduct(baaa, onlyA, unshared);
  }
  addLanes(sums, 0, abba);
  addLanes(sums, 1, baba);
  addLanes(sums, 2, bbaa);
  addLanes(sums, 3, baaa);
  addLanes(sums, 4, abaa);
  addLanes(sums, 5, fd);
  addLanes(sums, 6, fdM);
}

/** df's two terms, from the frequencies that lie `plane` bytes into the tiles of P1 and P2. */
function addDistanceFraction(
  p1: usize,
  p2: usize,
  p3: usize,
  plane: usize,
  end: usize,
  sums: usize,
): void {
  let top = f64x2.splat(0);
  let bottom = top;
  for (let at: usize = 0; at < end; at += 16) {
    const mask = usable(p1, p2, p3, at);
    const a = v128.and(v128.load(p1 + plane + at), mask);
    const b = v128.and(v128.load(p2 + plane + at), mask);
    const c = v128.load(p3 + at);
    const both = f64x2.mul(a, b);
    const twice = f64x2.add(both, both);
    const slope = f64x2.sub(f64x2.add(a, b), f64x2.add(twice, twice));
    top = addProduct(top, f64x2.sub(b, a), c);
    bottom = f64x2.add(bottom, addProduct(twice, slope, c));
  }
  addLanes(sums, 0, top);
  addLanes(sums, 1, bottom);
}

function addDifferences(p1: usize, p2: usize, p3: usize, o: usize, end: usize, sums: usize): void {
  let f4 = f64x2.splat(0);
  let patterson = f4;
  let f4Ratio = f4;
  let ab = f4;
  let ac = f4;
  let ao = f4;
  let bc = f4;
  let bo = f4;
  let co = f4;
  for (let at: usize = 0; at < end; at += 16) {
    const mask = usable(p1, p2, p3, at);
    const a = v128.and(v128.load(p1 + at), mask);
    const b = v128.and(v128.load(p2 + at), mask);
    const c = v128.and(v128.load(p3 + at), mask);
    const outgroup = v128.and(v128.load(o + at), mask);
    const sisters = mismatch(a, b);
    const others = mismatch(c, outgroup);
    patterson = addProduct(patterson, sisters, others);
    ab = f64x2.add(ab, sisters);
    co = f64x2.add(co, others);
    const drift = f64x2.sub(c, outgroup);
    f4 = addProduct(f4, f64x2.sub(b, a), drift);
    f4Ratio = addProduct(f4Ratio, f64x2.sub(c, a), drift);
    ac = f64x2.add(ac, mismatch(a, c));
    bc = f64x2.add(bc, mismatch(b, c));
    ao = f64x2.add(ao, mismatch(a, outgroup));
    bo = f64x2.add(bo, mismatch(b, outgroup));
  }
  addLanes(sums, 11, f4);
  addLanes(sums, 12, patterson);
  addLanes(sums, 13, f4Ratio);
  addLanes(sums, 14, ab);
  addLanes(sums, 15, ac);
  addLanes(sums, 16, ao);
  addLanes(sums, 17, bc);
  addLanes(sums, 18, bo);
  addLanes(sums, 19, co);
}

/** With an odd number of sites the last lane is one too many, so P1 is uncalled there for a while. */
function hideSite(tile: usize, site: usize): i64 {
  const called = load<i64>(tile + 8 * site, CALLED);
  store<i64>(tile + 8 * site, 0, CALLED);
  return called;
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
  const hidden = hideSite(p1, sites);
  addAffinitiesOf(p1, p2, p3, o, 8 * sites, sums);
  store<i64>(p1 + 8 * sites, hidden, CALLED);
}

/** Adds to 20 f64, as `addSums` does. Several loops, so that each one's sums fit in registers. */
export function addTrioSums(
  p1: usize,
  p2: usize,
  p3: usize,
  o: usize,
  sites: usize,
  sums: usize,
): void {
  const end = sites * 8;
  const hidden = hideSite(p1, sites);
  addPatterns(p1, p2, p3, o, end, sums);
  addDistanceFraction(p1, p2, p3, SMOOTHED, end, sums + 7 * 8);
  addDistanceFraction(p1, p2, p3, 0, end, sums + 9 * 8);
  addDifferences(p1, p2, p3, o, end, sums);
  store<i64>(p1 + end, hidden, CALLED);
}
