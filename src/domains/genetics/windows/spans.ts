/** Which sites each window holds. The sites must be sorted. */
import type { Windowing } from "../answer";
import { contigRuns, type Loci } from "../sites/loci";
import type { QuartetSites } from "../statistics/quartet-sites";

export interface Span {
  chrom: string;
  start: number;
  end: number;
  /** The table's sites `from` up to `to`. Neither is ever less than in the window before. */
  from: number;
  to: number;
}

/** The first of the sites `from` up to `to` that lies beyond `position`, or else `to`. */
function firstBeyond(positions: Float64Array, position: number, from: number, to: number): number {
  while (from < to) {
    const middle = (from + to) >>> 1;
    if (positions[middle] <= position) from = middle + 1;
    else to = middle;
  }
  return from;
}

export function* spansByBases(
  loci: Loci,
  { width, step }: Windowing,
  lengths: ReadonlyMap<string, number>,
): Generator<Span> {
  const { positions } = loci;
  for (const { name, from: first, to: last } of contigRuns(loci)) {
    let [from, to] = [first, first];
    const stated = lengths.get(name) ?? Infinity;
    // A header that understates a contig must not cut sites out of their window.
    const length = stated >= positions[last - 1] ? stated : Infinity;
    for (let window = 0; from < last; window++) {
      // Passes over the empty windows before the next site.
      window = Math.max(window, Math.ceil((positions[from] - width) / step));
      const start = window * step + 1;
      const end = Math.min(start + width - 1, length);
      from = firstBeyond(positions, start - 1, from, last);
      to = firstBeyond(positions, end, to, last);
      if (from < to) yield { chrom: name, start, end, from, to };
    }
  }
}

/** Windows of `width` used sites. A contig's last window is the first that reaches its end. */
export function* spansBySites(
  loci: Loci,
  { width, step }: Windowing,
  quartet: QuartetSites,
): Generator<Span> {
  const used = new Uint32Array(quartet.used);
  let filled = 0;
  for (const page of quartet.table.pages.keys()) {
    const sites = quartet.usedIn(page);
    used.set(sites, filled);
    filled += sites.length;
  }
  const { positions } = loci;
  let last = 0;
  for (const { name, to: contigEnd } of contigRuns(loci)) {
    const first = last;
    while (last < used.length && used[last] < contigEnd) last++;
    for (let rank = first; rank < last; rank += step) {
      const [from, final] = [used[rank], used[Math.min(rank + width, last) - 1]];
      yield { chrom: name, start: positions[from], end: positions[final], from, to: final + 1 };
      if (rank + width >= last) break;
    }
  }
}
