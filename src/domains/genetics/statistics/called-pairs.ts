/**
 * dXY as pixy defines it for all-sites data: Σ differing pairs / Σ called pairs of alleles. Such
 * data has too many sites to keep, so these sums are kept instead: in all, and in bins for windows.
 */
import { contigRuns, type Loci } from "../sites/loci";
import { ratio } from "./statistics";

/** Beyond this many sums, the bins are made ten times as wide. */
const MOST_SUMS = 2 ** 23;
const WIDEST_BIN = 1e10;

/** Plain data, so that it can pass between threads. */
export interface CalledPairs {
  populations: number;
  /** For each pair of populations, the differing pairs and the called ones: in all, then by bin. */
  sums: Float64Array;
  /** Of `sums`. */
  filled: number;
  /** Null where there are no bins. */
  binBases: number | null;
  /** Where each bin's sums start, by contig and the bin's number. */
  bins: Map<string, Map<number, number>>;
}

/** Consecutive sites, each of which stands for `spans` invariant positions if they are given. */
interface Sites {
  /** A column for each population. See assembly/columns.ts. */
  columns: Uint32Array[];
  loci?: Loci | null;
  spans?: ArrayLike<number>;
}

function widthOf({ populations }: Pick<CalledPairs, "populations">): number {
  return populations * (populations - 1);
}

export function noPairs(populations: number, binBases: number | null): CalledPairs {
  const filled = widthOf({ populations });
  return { populations, sums: new Float64Array(filled), filled, binBases, bins: new Map() };
}

function addTo(pairs: CalledPairs, at: number, sums: Float64Array, times = 1): void {
  for (let index = 0; index < sums.length; index++) pairs.sums[at + index] += times * sums[index];
}

/** Where the sums of the bin that holds a position start. */
function binAt(pairs: CalledPairs, contig: string, bin: number): number {
  const ofContig = pairs.bins.get(contig) ?? new Map<number, number>();
  const known = ofContig.get(bin);
  if (known !== undefined) return known;
  const at = pairs.filled;
  pairs.bins.set(contig, ofContig.set(bin, at));
  pairs.filled += widthOf(pairs);
  if (pairs.filled > pairs.sums.length) {
    const grown = new Float64Array(2 * pairs.filled);
    grown.set(pairs.sums);
    pairs.sums = grown;
  }
  return at;
}

/** The bins of `part` must not be wider. */
function pour(part: CalledPairs, into: CalledPairs): void {
  const width = widthOf(into);
  addTo(into, 0, part.sums.subarray(0, width));
  if (!into.binBases || !part.binBases) return;
  const merged = into.binBases / part.binBases;
  for (const [contig, bins] of part.bins) {
    for (const [bin, at] of bins) {
      const sums = part.sums.subarray(at, at + width);
      addTo(into, binAt(into, contig, Math.floor(bin / merged)), sums);
    }
  }
}

function widen(pairs: CalledPairs, binBases: number | null): void {
  const wider = noPairs(pairs.populations, binBases && binBases <= WIDEST_BIN ? binBases : null);
  pour(pairs, wider);
  Object.assign(pairs, wider);
}

function boundSize(pairs: CalledPairs): void {
  while (pairs.binBases && pairs.filled > MOST_SUMS) widen(pairs, 10 * pairs.binBases);
}

export function joinPairs(into: CalledPairs, part: CalledPairs): void {
  if ((part.binBases ?? Infinity) > (into.binBases ?? Infinity)) widen(into, part.binBases);
  pour(part, into);
  boundSize(into);
}

function sumPairs({ columns, spans }: Sites, from: number, to: number, sums: Float64Array): void {
  let at = 0;
  for (let second = 1; second < columns.length; second++) {
    for (let first = 0; first < second; first++) {
      const [xs, ys] = [columns[first], columns[second]];
      let [differing, called] = [0, 0];
      for (let site = from; site < to; site++) {
        const xCalled = xs[site] >>> 16;
        const yCalled = ys[site] >>> 16;
        called += xCalled * yCalled * (spans ? spans[site] : 1);
        if (spans) continue;
        const x = xs[site] & 0xffff;
        const y = ys[site] & 0xffff;
        differing += x * (yCalled - y) + y * (xCalled - x);
      }
      sums[at++] = differing;
      sums[at++] = called;
    }
  }
}

/** Shares `sums` out evenly among `span` positions from `position` on. */
function spread(
  pairs: CalledPairs,
  contig: string,
  [position, span]: [number, number],
  sums: Float64Array,
): void {
  for (const end = position + span; position < end && pairs.binBases; boundSize(pairs)) {
    const bin = Math.floor((position - 1) / pairs.binBases);
    const next = Math.min(end, (bin + 1) * pairs.binBases + 1);
    addTo(pairs, binAt(pairs, contig, bin), sums, (next - position) / span);
    position = next;
  }
}

export function addSites(pairs: CalledPairs, sites: Sites): void {
  const { columns, loci, spans } = sites;
  const sums = new Float64Array(widthOf(pairs));
  if (!loci || !pairs.binBases) {
    if (pairs.binBases) widen(pairs, null);
    sumPairs(sites, 0, columns[0].length, sums);
    return addTo(pairs, 0, sums);
  }
  const binOf = (site: number): number =>
    Math.floor((loci.positions[site] - 1) / (pairs.binBases ?? Infinity));
  const isBlock = (site: number): boolean => spans !== undefined && spans[site] > 1;
  for (const { name, from: first, to: last } of contigRuns(loci)) {
    for (let from = first, to = first; from < last; from = to) {
      do to++;
      while (to < last && !isBlock(from) && !isBlock(to) && binOf(to) === binOf(from));
      sumPairs(sites, from, to, sums);
      addTo(pairs, 0, sums);
      spread(pairs, name, [loci.positions[from], Math.max(1, spans?.[from] ?? 1)], sums);
    }
  }
}

/** Whether windows of this width and step begin and end with bins. */
export function fitsBins({ binBases }: CalledPairs, ...bases: number[]): boolean {
  return binBases !== null && bases.every((each) => each % binBases === 0);
}

/** Between two populations: over all sites, or in a window that fits the bins. */
export function dxyOf(
  { sums, bins, binBases }: CalledPairs,
  [x, y]: readonly number[],
  window?: { chrom: string; start: number; end: number },
): number | null {
  const second = Math.max(x, y);
  const pair = second * (second - 1) + 2 * Math.min(x, y);
  if (!window || !binBases) return window ? null : ratio(sums[pair], sums[pair + 1]);
  const ofContig = bins.get(window.chrom);
  let [differing, called] = [0, 0];
  for (let bin = (window.start - 1) / binBases; bin * binBases < window.end; bin++) {
    const at = ofContig?.get(bin);
    if (at === undefined) continue;
    differing += sums[at + pair];
    called += sums[at + pair + 1];
  }
  return ratio(differing, called);
}
