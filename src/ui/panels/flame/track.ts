/** Spans indexed by depth, so that drawing and picking cost a search and not a scan. */

import type { SpanColumns } from "../../../analysis/timeline";

export interface Track {
  /** Drawn above its spans, unless empty. */
  name: string;
  spans: SpanColumns;
  /** For each depth, its rows in time order. */
  levels: Uint32Array[];
  /** What its spans' shares are of. */
  whole: number;
}

export interface Pick {
  track: number;
  row: number;
}

export function toTrack(name: string, spans: SpanColumns, whole: number): Track {
  const { depth } = spans;
  let deepest = -1;
  for (let row = 0; row < depth.length; row++) if (depth[row] > deepest) deepest = depth[row];
  const sizes = new Uint32Array(deepest + 1);
  for (let row = 0; row < depth.length; row++) sizes[depth[row]]++;
  const levels = Array.from(sizes, (size) => new Uint32Array(size));
  for (let row = depth.length - 1; row >= 0; row--) levels[depth[row]][--sizes[depth[row]]] = row;
  return { name, spans, levels, whole };
}

/** The first index from `low` to `high` at which `isPast` holds, given that it holds from there on. */
function search(
  level: Uint32Array,
  low: number,
  high: number,
  isPast: (row: number) => boolean,
): number {
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isPast(level[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Strides out from `from` first, since while drawing the answer is near, and far rows miss the cache. */
export function firstEndingAfter(
  { start, duration }: SpanColumns,
  level: Uint32Array,
  time: number,
  from = 0,
): number {
  const isPast = (row: number): boolean => start[row] + duration[row] > time;
  let stride = 1;
  for (; from + stride <= level.length && !isPast(level[from + stride - 1]); stride *= 8)
    from += stride;
  return search(level, from, Math.min(level.length, from + stride - 1), isPast);
}

/** The span at a time, or within `slack` of it, so that the thinnest can be picked too. */
export function spanAt(
  { spans, levels }: Track,
  depth: number,
  time: number,
  slack: number,
): number | null {
  const level = levels[depth];
  if (!level) return null;
  for (const reach of [0, slack]) {
    const row = level[firstEndingAfter(spans, level, time - reach)];
    if (row !== undefined && spans.start[row] <= time + reach) return row;
  }
  return null;
}

export type Direction = "parent" | "child" | "previous" | "next";

/** Stays at `row` where there is nowhere to go. */
export function neighbour(
  { spans: { depth }, levels }: Track,
  row: number,
  direction: Direction,
): number {
  if (direction === "child") return depth[row + 1] > depth[row] ? row + 1 : row;
  const level = levels[depth[row] - (direction === "parent" ? 1 : 0)];
  if (!level) return row;
  const at = search(level, 0, level.length, (other) => other >= row);
  return level[direction === "next" ? at + 1 : at - 1] ?? row;
}
