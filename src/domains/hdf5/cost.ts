/**
 * What a selection costs the library, and which chunks would suit it, worked out from the layout alone.
 * `rangesOf` in selection.ts makes the ranges from indices as h5py takes them.
 */
import { product } from "../../analysis/statistics";
import type { DatasetFacts, Range } from "./answer";
import { chunksAlong, extentOf, wholeOf } from "./selection";

/** HDF5 1.x's defaults: the cache of decoded chunks, and the buffer for contiguous reads. */
export const CHUNK_CACHE_BYTES = 2 ** 20;
const SIEVE_BYTES = 2 ** 16;
export const HDF5_2_CHUNK_CACHE_BYTES = 2 ** 23;
/** From this many times what is wanted, a cost counts as waste. */
export const WASTEFUL = 10;
/** The least that the system reads. */
const PAGE_BYTES = 4096;

/** `chunks` is null for a contiguous dataset. `filters` are ids; only whether there are any matters. */
type Grid = Pick<DatasetFacts, "shape" | "chunks" | "itemBytes" | "filters">;

interface Cost {
  wanted: number;
  /** Bytes that must be read and decoded to get those. */
  touched: number;
  /** Zero for a dataset that has none. */
  chunks: number;
}

export function bytesOf({ shape, itemBytes }: Grid): number {
  return product(shape) * itemBytes;
}

export function chunkBytesOf({ chunks, itemBytes }: Grid): number {
  return chunks ? product(chunks) * itemBytes : 0;
}

/** Values nearer each other than the smallest read is long come with all that lies between them. */
function stridedBytes(
  { shape, itemBytes }: Grid,
  ranges: readonly Range[],
  smallestRead: number,
): number {
  let [stride, span, touched] = [itemBytes, itemBytes, itemBytes];
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    const { count, step } = ranges[axis];
    span += (count - 1) * step * stride;
    if (count > 1) touched = Math.min(span, count * Math.max(touched, smallestRead));
    stride *= shape[axis];
  }
  return touched;
}

/** A plain chunk that the cache cannot hold is not read whole: each run of values is a read. */
export function isReadInPlace(grid: Grid): boolean {
  return grid.filters.length === 0 && chunkBytesOf(grid) > CHUNK_CACHE_BYTES;
}

export function costOf(grid: Grid, ranges: readonly Range[]): Cost {
  const { chunks: sides, itemBytes } = grid;
  const wanted = product(ranges.map(({ count }) => count)) * itemBytes;
  if (!sides) return { wanted, touched: stridedBytes(grid, ranges, SIEVE_BYTES), chunks: 0 };
  const spans = ranges.map((range, axis) => chunksAlong(range, sides[axis]));
  const chunks = product(spans);
  if (!isReadInPlace(grid)) return { wanted, touched: chunks * chunkBytesOf(grid), chunks };
  const inEach = ranges.map((range, axis) => ({
    ...range,
    count: Math.ceil(range.count / spans[axis]),
  }));
  const each = stridedBytes({ ...grid, shape: sides }, inEach, PAGE_BYTES);
  return { wanted, touched: chunks * Math.max(each, PAGE_BYTES), chunks };
}

export function wasteOf(grid: Grid, ranges: readonly Range[]): number {
  const { wanted, touched } = costOf(grid, ranges);
  return touched / wanted;
}

/** Waste that the cache absorbs, or that no other chunks would avoid, does not count. */
export function cutsAcross(grid: Grid, ranges: readonly Range[]): boolean {
  const { wanted, touched, chunks } = costOf(grid, ranges);
  const better = costOf({ ...grid, chunks: chunksFor(grid, ranges) }, ranges);
  // Part of one filtered chunk is another matter: that chunk's size, and not its shape.
  const isOneDecoded = chunks === 1 && !isReadInPlace(grid);
  return (
    !isOneDecoded && touched > Math.max(WASTEFUL * wanted, CHUNK_CACHE_BYTES, 4 * better.touched)
  );
}

const SMALLEST_GOOD_CHUNK = 2 ** 16;
const LARGEST_GOOD_CHUNK = 2 ** 19;

/** Doubles the shortest side that has room, the last of equals, until the chunk has `bytes`. */
function grown({ shape, itemBytes }: Grid, start: readonly number[], bytes: number): number[] {
  const sides = [...start];
  while (product(sides) * itemBytes < bytes) {
    const open = [...sides.keys()].filter((axis) => sides[axis] < shape[axis]);
    if (open.length === 0) break;
    const axis = open.reduce((best, each) => (sides[each] <= sides[best] ? each : best));
    sides[axis] = Math.min(shape[axis], 2 * sides[axis]);
  }
  return sides;
}

/** Chunks in the shape of a selection, small enough for the cache and large enough to compress. */
export function chunksFor(grid: Grid, ranges: readonly Range[]): number[] {
  const sides = ranges.map(extentOf);
  while (product(sides) > 1 && product(sides) * grid.itemBytes > LARGEST_GOOD_CHUNK) {
    const axis = sides.indexOf(Math.max(...sides));
    sides[axis] = Math.ceil(sides[axis] / 2);
  }
  return grown(grid, sides, SMALLEST_GOOD_CHUNK);
}

/** The dataset's own chunks, cut to its shape and brought to a good size. */
export function resizedChunks(grid: Grid): number[] {
  const sides = grid.shape.map((size, axis) => Math.min(size, grid.chunks?.[axis] ?? 1));
  const fitting = grown(grid, chunksFor(grid, wholeOf(sides)), LARGEST_GOOD_CHUNK / 2);
  // An axis that is shorter than its chunks is meant to grow, and must not then fill with tiny ones.
  const shape = grid.shape.map((size, axis) => Math.max(size, grid.chunks?.[axis] ?? 0));
  return grown({ ...grid, shape }, fitting, SMALLEST_GOOD_CHUNK / 2);
}

const COPY_BYTES = 2 ** 30;
/** The library spends kilobytes on each chunk of a selection. */
const COPY_CHUNKS = 2 ** 16;

/** As many whole new chunks as memory allows to copy at once, so that old ones are seldom read twice. */
export function copyBlock(grid: Grid, chunks: readonly number[]): number[] {
  const bytes = Math.min(COPY_BYTES, COPY_CHUNKS * (chunkBytesOf(grid) || Infinity));
  return grown(grid, chunks, bytes / 2);
}

/** The read that a layout suits best: whole along a chunk's long sides. Null if all are alike. */
export function naturalAxes({ shape, chunks }: Grid): boolean[] | null {
  const first = shape.findIndex((size) => size > 1);
  const longest = Math.max(...(chunks ?? []));
  const isWhole = shape.map((size, axis) =>
    chunks
      ? chunks[axis] >= size || (chunks[axis] > 1 && 4 * chunks[axis] > longest)
      : axis !== first,
  );
  return isWhole.includes(false) && isWhole.some((whole, axis) => whole && shape[axis] > 1)
    ? isWhole
    : null;
}
