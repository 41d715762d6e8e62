/** The messages that say how large a dataset is, and where and how its values are stored. */
import { NOWHERE, unsupported, type Cursor } from "./cursor";

const CHUNK_INDEXES = [
  "old B-tree",
  "single chunk",
  "implicit",
  "fixed array",
  "extensible array",
  "new B-tree",
] as const;

export interface ChunkedLayout {
  kind: "chunked";
  chunks: number[];
  index: (typeof CHUNK_INDEXES)[number];
  address: number;
  /** The stored size of a single chunk that is filtered. */
  bytes?: number;
}

export interface VirtualLayout {
  kind: "virtual";
  address: number;
  bytes: number;
  /** The global heap, and the object in it, that lists the sources. */
  heap: number;
  index: number;
}

export type Layout =
  | ChunkedLayout
  | VirtualLayout
  | { kind: "compact" | "contiguous" | "external"; address: number; bytes: number };

export interface Filter {
  id: number;
  values: number[];
}

const MAX_RANK = 32;
const NULL_SPACE = 2;
/** The bytes of settings that precede each kind of index's address. */
const INDEX_SETTINGS_BYTES = [0, 0, 0, 1, 5, 6];

function readSizes(cursor: Cursor, rank: number, width: number): number[] {
  if (rank > MAX_RANK) throw cursor.fault(`a dataset has ${rank} dimensions`);
  const sizes: number[] = Array(rank);
  for (let axis = 0; axis < rank; axis++) {
    sizes[axis] = cursor.uint(width);
    if (sizes[axis] > Number.MAX_SAFE_INTEGER) throw cursor.fault("a dataset has an absurd size");
  }
  return sizes;
}

/** Null for a dataset without a shape, h5py's Empty. */
export function readShape(cursor: Cursor): number[] | null {
  const version = cursor.version(1, 2);
  const rank = cursor.u8();
  if (version === 1) cursor.skip(6);
  else if (cursor.skip(1).u8() === NULL_SPACE) return null;
  return readSizes(cursor, rank, cursor.file.lengthBytes);
}

/** The stored list has one entry more, the size of an element. */
function readChunkShape(cursor: Cursor, entries: number, width: number): number[] {
  if (entries < 2) throw cursor.fault("a chunk has no dimensions");
  const chunks = readSizes(cursor, entries - 1, width);
  if (chunks.includes(0)) throw cursor.fault("a chunk has a side of zero");
  cursor.skip(width);
  return chunks;
}

function readNewChunked(cursor: Cursor): ChunkedLayout {
  const [flags, entries, width] = [cursor.u8(), cursor.u8(), cursor.u8()];
  const chunks = readChunkShape(cursor, entries, width);
  const type = cursor.u8();
  const index = CHUNK_INDEXES[type];
  if (!index) throw unsupported(cursor.file, cursor.offset, `a chunk index of type ${type}`);
  const bytes = index === "single chunk" && flags & 2 ? cursor.length() : undefined;
  const address = cursor.skip(bytes === undefined ? INDEX_SETTINGS_BYTES[type] : 4).address();
  return { kind: "chunked", chunks, index, address, bytes };
}

/** `valueBytes` is the size of all the dataset's elements. */
export function readLayout(cursor: Cursor, valueBytes: number): Layout {
  const version = cursor.version(1, 5);
  const oldEntries = version < 3 ? cursor.u8() : 0;
  const kind = cursor.u8();
  if (version < 3) cursor.skip(5);
  if (kind === 0) return { kind: "compact", address: NOWHERE, bytes: valueBytes };
  if (kind === 3)
    return {
      kind: "virtual",
      address: NOWHERE,
      bytes: 0,
      heap: cursor.address(),
      index: cursor.u32(),
    };
  if (kind === 1) {
    const address = cursor.address();
    if (address === NOWHERE) return { kind: "contiguous", address, bytes: 0 };
    if (address + valueBytes > cursor.file.size) {
      throw cursor.fault("a dataset is larger than the file that holds it");
    }
    return { kind: "contiguous", address, bytes: valueBytes };
  }
  if (kind !== 2) throw unsupported(cursor.file, cursor.offset, `a layout of class ${kind}`);
  if (version > 3) return readNewChunked(cursor);
  const entries = version < 3 ? oldEntries : cursor.u8();
  const address = cursor.address();
  const chunks = readChunkShape(cursor, entries, 4);
  return { kind: "chunked", chunks, index: "old B-tree", address };
}

export function readFilters(cursor: Cursor): Filter[] {
  const isOld = cursor.version(1, 2) === 1;
  const count = cursor.u8();
  if (isOld) cursor.skip(6);
  return Array.from({ length: count }, () => {
    const id = cursor.u16();
    const nameBytes = isOld || id >= 256 ? cursor.u16() : 0;
    const length = cursor.skip(2).u16();
    cursor.skip(nameBytes);
    const values = Array.from({ length }, () => cursor.u32());
    if (isOld && length % 2 === 1) cursor.skip(4);
    return { id, values };
  });
}
