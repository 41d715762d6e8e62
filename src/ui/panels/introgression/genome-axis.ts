/** Contigs laid end to end, and which of their windows are worth drawing. */
import type { Window } from "../../../domains/genetics/answer";
import type { Range } from "../../kit/range";

/** Plotly draws SVG, which slows the page down beyond this. */
export const MOST_DRAWN = 1000;

export interface Contig {
  name: string;
  offset: number;
  length: number;
}

export interface Placed {
  index: number;
  x: number;
  window: Window;
}

export interface GenomeAxis {
  contigs: Contig[];
  windows: Placed[];
  length: number;
}

export function layOut(windows: readonly Window[]): GenomeAxis {
  const contigs: Contig[] = [];
  let length = 0;
  const placed = windows.map((window, index) => {
    if (contigs.at(-1)?.name !== window.chrom) {
      contigs.push({ name: window.chrom, offset: length, length: 0 });
    }
    const contig = contigs[contigs.length - 1];
    contig.length = Math.max(contig.length, window.end, 1);
    length = contig.offset + contig.length;
    return { index, x: contig.offset + (window.start + window.end) / 2, window };
  });
  return { contigs, windows: placed, length };
}

/** The view is kept to a few digits, so a sliver of a neighbour does not count. */
export function contigsIn({ contigs, length }: GenomeAxis, [from, to]: Range): Contig[] {
  const sliver = 1e-3 * (to - from);
  return contigs.filter(
    (contig) =>
      contig.offset < (to - sliver) * length &&
      contig.offset + contig.length > (from + sliver) * length,
  );
}

/** With one more on either side, so that the lines reach the edges. */
export function windowsIn({ windows, length }: GenomeAxis, [from, to]: Range): Placed[] {
  const first = windows.findLastIndex(({ x }) => x < from * length);
  const last = windows.findIndex(({ x }) => x > to * length);
  return windows.slice(Math.max(0, first), last < 0 ? undefined : last + 1);
}

/** At most `MOST_DRAWN` of the points, in order. No peak is lost, since peaks are what one looks for. */
export function extremes<Point extends { y: number }>(points: readonly Point[]): readonly Point[] {
  if (points.length <= MOST_DRAWN) return points;
  const size = Math.ceil(points.length / (MOST_DRAWN / 2));
  const kept: Point[] = [];
  for (let from = 0; from < points.length; from += size) {
    let [low, high] = [from, from];
    for (let at = from; at < Math.min(from + size, points.length); at++) {
      if (points[at].y < points[low].y) low = at;
      if (points[at].y > points[high].y) high = at;
    }
    for (const at of new Set([Math.min(low, high), Math.max(low, high)])) kept.push(points[at]);
  }
  return kept;
}
