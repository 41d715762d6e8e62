/** How much of a dataset is stored, and where: for a chunked one, from any of the six chunk indexes. */
import { product } from "../../../analysis/statistics";
import { readNewTree, readTreeHeader } from "./btree-new";
import { readOldTree } from "./btree-old";
import { readExtensibleArray, readFixedArray, type Pages } from "./chunk-arrays";
import { corrupt, NOWHERE, type Cursor, type Geometry } from "./cursor";
import type { Place } from "./fractal-heap";
import type { ChunkedLayout } from "./layout";
import { type Dataset } from "./objects";
import { joined, readItems, readOne, Sampler, type Plan } from "./plan";

export interface Storage {
  /** Null unless it is chunked. */
  chunks: number | null;
  bytes: number;
  /** The index was sampled, so both figures are estimates and `places` are only some. */
  sampled: boolean;
  places: Place[];
}

const FILTER_MASK_BYTES = 4;
const OFFSET_BYTES = 8;

/** An entry has the chunk's size only if it is filtered, in whatever bytes the rest leaves. */
function readEntry(entry: Cursor, otherBytes: number, chunkBytes: number): Place {
  const address = entry.address();
  const width = entry.left - otherBytes - FILTER_MASK_BYTES;
  return { address, length: width > 0 ? entry.uint(width) : chunkBytes };
}

function* fromPages(
  file: Geometry,
  array: Pages,
  chunkBytes: number,
  sampler: Sampler,
): Plan<Place[]> {
  const pages = sampler.thin(array.pages);
  if (pages.some(({ address }) => address > file.size))
    throw corrupt(file, file.size, "a chunk index runs past the end of the file");
  const places = yield* readItems(pages, (reader, { address, entries }) => {
    const cursor = reader.at(address, entries * array.entryBytes, "a chunk index");
    return Array.from({ length: entries }, () =>
      readEntry(cursor.take(array.entryBytes), 0, chunkBytes),
    ).filter((place) => place.address !== NOWHERE);
  });
  return joined(places);
}

function* readIndex(
  file: Geometry,
  { index, address, chunks }: ChunkedLayout,
  chunkBytes: number,
  sampler: Sampler,
): Plan<{ places: Place[]; count?: number }> {
  if (index === "old B-tree") {
    const keyBytes = 4 + FILTER_MASK_BYTES + (chunks.length + 1) * OFFSET_BYTES;
    const entry = (cursor: Cursor): Place => {
      const length = cursor.u32();
      return { address: cursor.skip(keyBytes - 4).pointer(), length };
    };
    const tree = { root: address, type: 1, keyBytes, entry };
    return { places: yield* readOldTree(file, tree, sampler, sampler.most) };
  }
  if (index === "new B-tree") {
    const tree = yield* readOne(address, readTreeHeader);
    const entry = (record: Cursor): Place =>
      readEntry(record, chunks.length * OFFSET_BYTES, chunkBytes);
    return { places: yield* readNewTree(tree, entry, sampler, sampler.most), count: tree.records };
  }
  const array = yield* index === "fixed array"
    ? readOne(address, readFixedArray)
    : readExtensibleArray(address);
  return { places: yield* fromPages(file, array, chunkBytes, sampler) };
}

export function chunksInGrid(shape: readonly number[], chunks: readonly number[]): number {
  return product(shape.map((size, axis) => Math.ceil(size / chunks[axis])));
}

/** Reads at most `mostNodes` nodes of each level of the index. */
export function* readStorage(file: Geometry, dataset: Dataset, mostNodes: number): Plan<Storage> {
  const { layout, shape, type } = dataset;
  const { address } = layout;
  const whole = (chunks: number | null, bytes: number): Storage => {
    const places = address === NOWHERE ? [] : [{ address, length: bytes }];
    return { chunks, bytes, sampled: false, places };
  };
  if (layout.kind !== "chunked") return whole(null, layout.bytes);
  if (address === NOWHERE) return whole(0, 0);
  const chunkBytes = product(layout.chunks) * type.bytes;
  if (layout.index === "single chunk") return whole(1, layout.bytes ?? chunkBytes);
  if (layout.index === "implicit") {
    const count = chunksInGrid(shape ?? [], layout.chunks);
    return whole(count, count * chunkBytes);
  }

  const sampler = new Sampler(mostNodes);
  const { places, count } = yield* readIndex(file, layout, chunkBytes, sampler);
  let bytes = 0;
  for (const { address: at, length } of places) {
    if (at + length > file.size) throw corrupt(file, at, "a chunk runs past the end of the file");
    bytes += length;
  }
  const chunks = count ?? Math.round(places.length * sampler.scale);
  const scaled = Math.round(bytes * (chunks / places.length || 0));
  return { chunks, bytes: scaled, sampled: sampler.scale > 1, places };
}
