/** What the library is asked to do, as data that can be sent to a worker and shared out. */
import type { DatasetFacts, Range } from "../answer";
import { costOf } from "../cost";
import { FILTER } from "../layout/filters";
import { chunksAlong, extentOf, hasVariable } from "../selection";

export interface Box {
  start: number[];
  count: number[];
  step: number[];
}

export type Read = { op: "read"; path: string; box: Box | null; filtered: boolean };

export type Call =
  | { op: "shape" | "find"; path: string }
  | Read
  // Several reads that count as one call.
  | { op: "reads"; path: string; reads: Read[] }
  | { op: "attributes"; path: string; most: number };

export function wholeRead(path: string, filtered = false): Call {
  return { op: "read", path, box: null, filtered };
}

/** Part of a dataset with one axis. */
export function runOf(path: string, start: number, count: number, filtered = false): Read {
  return { op: "read", path, box: { start: [start], count: [count], step: [1] }, filtered };
}

/** Limits that keep one call to a fraction of a second. */
export const MOST_BYTES = 2 ** 24;
const MOST_CHUNKS = 4096;
const MOST_VLEN = { string: 4000, field: 4000, sequence: 256 };
const MOST_CALLS = 20;
const BZIP2_SLOWNESS = 8;
/** The library has 2 GiB in all, and a chunk needs room several times over. */
const LARGEST_CHUNK_BYTES = 2 ** 28;

/** How many times over a read would exceed the limits. */
function shareOfLimits(dataset: DatasetFacts, ranges: readonly Range[]): number {
  const { wanted, touched, chunks } = costOf(dataset, ranges);
  const elements = dataset.vlen ? wanted / dataset.itemBytes / MOST_VLEN[dataset.vlen] : 0;
  const bytes = touched * (dataset.filters.includes(FILTER.bzip2) ? BZIP2_SLOWNESS : 1);
  return Math.max(bytes / MOST_BYTES, chunks / MOST_CHUNKS, elements);
}

/** The start of a selection, cut down until it is quick to read. Null if even one chunk is too large. */
export function cutToLimits(dataset: DatasetFacts, ranges: readonly Range[]): Range[] | null {
  let cut = [...ranges];
  for (let load = shareOfLimits(dataset, cut); load > 1; load = shareOfLimits(dataset, cut)) {
    const spans = cut.map((range, axis) => chunksAlong(range, dataset.chunks?.[axis] ?? 1));
    const widest = Math.max(1, ...spans);
    const axis =
      dataset.chunks && widest > 1
        ? spans.indexOf(widest)
        : cut.findIndex(({ count }) => count > 1);
    if (axis < 0) break;
    const halved = cut.with(axis, { ...cut[axis], count: Math.ceil(cut[axis].count / 2) });
    // Less of one chunk may cost just as much.
    if (widest === 1 && shareOfLimits(dataset, halved) === load) break;
    cut = halved;
  }
  return costOf(dataset, cut).touched <= LARGEST_CHUNK_BYTES ? cut : null;
}

/** Spreads loop variables over `within` by multiples of irrational numbers: even, and the same every run. */
function boxOf(ranges: readonly Range[], within: readonly number[], call: number): Box {
  const start = ranges.map((range, axis) => {
    const fraction = ((call + 1) * Math.sqrt(2 + axis * (axis + 1) + (axis % 2) / 2)) % 1;
    return range.start ?? Math.floor(fraction * (within[axis] - extentOf(range) + 1));
  });
  return { start, count: ranges.map(({ count }) => count), step: ranges.map(({ step }) => step) };
}

export function firstRead(
  { path, shape, filters }: DatasetFacts,
  ranges: readonly Range[],
): Read & { box: Box } {
  return { op: "read", path, box: boxOf(ranges, shape, 0), filtered: filters.length > 0 };
}

/** One call for a fixed selection; for one with loop variables, as many as stay quick. */
export function readsOf(
  dataset: DatasetFacts,
  ranges: readonly Range[],
  within = dataset.shape,
): Call[] {
  const calls = hasVariable(ranges)
    ? Math.max(1, Math.min(MOST_CALLS, Math.floor(1 / shareOfLimits(dataset, ranges))))
    : 1;
  return Array.from({ length: calls }, (_, call) => ({
    op: "read",
    path: dataset.path,
    box: ranges.length > 0 ? boxOf(ranges, within, call) : null,
    filtered: dataset.filters.length > 0,
  }));
}
