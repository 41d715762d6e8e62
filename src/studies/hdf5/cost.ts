/** What a selection costs the library, worked out from the layout alone. */
import type { DatasetFacts, Range } from "./answer";

/** HDF5 1.x's defaults: the cache of decoded chunks, and the buffer for contiguous reads. */
export const CHUNK_CACHE_BYTES = 2 ** 20;
const SIEVE_BYTES = 2 ** 16;

export type Grid = Pick<DatasetFacts, "shape" | "chunks" | "itemBytes" | "filters">;

export interface Cost {
  wanted: number;
  /** Bytes that must be read and decoded to get those. */
  touched: number;
  /** Zero for a dataset that has none. */
  chunks: number;
}

export function product(sizes: readonly number[]): number {
  return sizes.reduce((all, size) => all * size, 1);
}

export function bytesOf({ shape, itemBytes }: Grid): number {
  return product(shape) * itemBytes;
}

export function chunkBytesOf({ chunks, itemBytes }: Grid): number {
  return chunks ? product(chunks) * itemBytes : 0;
}

export function extentOf({ count, step }: Range): number {
  return (count - 1) * step + 1;
}

/** A loop variable is taken to start on a chunk's edge. */
export function chunksAlong(range: Range, side: number): number {
  if (range.step >= side) return range.count;
  return Math.floor((((range.start ?? 0) % side) + extentOf(range) - 1) / side) + 1;
}

/** Values nearer each other than the buffer is long come with all that lies between them. */
function contiguousBytes(
  shape: readonly number[],
  itemBytes: number,
  ranges: readonly Range[],
): number {
  let [stride, span, touched] = [itemBytes, itemBytes, itemBytes];
  for (let axis = shape.length - 1; axis >= 0; axis--) {
    const { count, step } = ranges[axis];
    span += (count - 1) * step * stride;
    if (count > 1) touched = Math.min(span, count * Math.max(touched, SIEVE_BYTES));
    stride *= shape[axis];
  }
  return touched;
}

export function costOf(grid: Grid, ranges: readonly Range[]): Cost {
  const { shape, chunks: sides, itemBytes, filters } = grid;
  const wanted = product(ranges.map(({ count }) => count)) * itemBytes;
  if (!sides) return { wanted, touched: contiguousBytes(shape, itemBytes, ranges), chunks: 0 };
  const chunks = product(ranges.map((range, axis) => chunksAlong(range, sides[axis])));
  // A plain chunk that the cache cannot hold is read in place, not whole.
  const inPlace = filters.length === 0 && chunkBytesOf(grid) > CHUNK_CACHE_BYTES;
  return { wanted, touched: inPlace ? wanted : chunks * chunkBytesOf(grid), chunks };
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

export function largerChunks(grid: Grid): number[] {
  const sides = grid.shape.map((size, axis) => Math.min(size, grid.chunks?.[axis] ?? 1));
  return grown(grid, sides, LARGEST_GOOD_CHUNK / 2);
}
