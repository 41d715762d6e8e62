/** Where a virtual dataset takes its values from. The list is one object of a global heap. */
import { unsupported, type Cursor } from "./cursor";
import type { VirtualLayout } from "./layout";
import type { Reader } from "./reader";

/** What a selection takes along one axis: `count` indices from `start` up to `end`. Unlimited ones are Infinity. */
export interface Stretch {
  start: number;
  end: number;
  count: number;
}

export interface Mapping {
  /** "." for the file itself. */
  file: string;
  path: string;
  /** Null for the whole dataset. */
  from: Stretch[] | null;
  to: Stretch[] | null;
}

const WHAT = "a virtual dataset's list of sources";
const SELECTION = { hyperslab: 2, all: 3 };
const IS_REGULAR = 1;
/** Since HDF5 2.0, a name may be that of an earlier mapping. */
const SHARES = { file: 1, path: 2, ownFile: 4 };

function readHeapObject(reader: Reader, { heap, index }: VirtualLayout): Cursor {
  const headerBytes = 8 + reader.file.lengthBytes;
  const padding = -headerBytes & 7;
  const size = reader.at(heap, headerBytes, WHAT).expect("GCOL").skip(4).length();
  const objects = reader.at(heap, size, WHAT).skip(headerBytes + padding);
  for (;;) {
    const [number, bytes] = [objects.u16(), objects.skip(6).length()];
    if (number === 0) throw objects.fault(`${WHAT} is missing`);
    const object = objects.skip(padding).take(bytes);
    if (number === index) return object;
    objects.skip(-bytes & 7);
  }
}

function readRegular(cursor: Cursor, rank: number, width: number): Stretch[] {
  const number = (): number => {
    const value = cursor.uint(width);
    return value === 256 ** width - 1 ? Infinity : value;
  };
  return Array.from({ length: rank }, () => {
    const [start, stride, blocks, block] = [number(), number(), number(), number()];
    return { start, end: start + (blocks - 1) * stride + block, count: blocks * block };
  });
}

/** Each block is given by two opposite corners. */
function readBlocks(cursor: Cursor, rank: number, width: number): Stretch[] {
  const axes = Array.from({ length: rank }, () => new Map<number, number>());
  for (let blocks = rank > 0 ? cursor.uint(width) : 0; blocks > 0; blocks--) {
    const starts = axes.map(() => cursor.uint(width));
    for (const [axis, ends] of axes.entries()) ends.set(starts[axis], cursor.uint(width) + 1);
  }
  return axes.map((ends) => {
    const all = { start: Infinity, end: 0, count: 0 };
    for (const [start, end] of ends) {
      all.start = Math.min(all.start, start);
      all.end = Math.max(all.end, end);
      all.count += end - start;
    }
    return all;
  });
}

function readSelection(cursor: Cursor): Stretch[] | null {
  const [type, version] = [cursor.u32(), cursor.u32()];
  if (type === SELECTION.all) {
    cursor.skip(8);
    return null;
  }
  if (type !== SELECTION.hyperslab || version < 1 || version > 3)
    throw unsupported(cursor.file, cursor.offset, `a selection of type ${type}.${version}`);
  const flags = version > 1 ? cursor.u8() : 0;
  const width = version === 3 ? cursor.u8() : 4 * version;
  const rank = cursor.skip([0, 8, 4, 0][version]).u32();
  if (rank > 32 || ![2, 4, 8].includes(width)) throw cursor.fault("a selection has an absurd size");
  return (flags & IS_REGULAR ? readRegular : readBlocks)(cursor, rank, width);
}

function parseMappings(cursor: Cursor): Mapping[] {
  const hasFlags = cursor.version(0, 1) === 1;
  const mappings: Mapping[] = [];
  for (let left = cursor.length(); left > 0; left--) {
    const flags = hasFlags ? cursor.u8() : 0;
    const name = (which: "file" | "path"): string => {
      const text =
        flags & SHARES[which] ? mappings[cursor.length()]?.[which] : cursor.terminatedText();
      if (typeof text !== "string") throw cursor.fault("a source has no name");
      return text;
    };
    const [file, path] = [flags & SHARES.ownFile ? "." : name("file"), name("path")];
    mappings.push({ file, path, from: readSelection(cursor), to: readSelection(cursor) });
  }
  return mappings;
}

export function readMappings(reader: Reader, layout: VirtualLayout): Mapping[] {
  return parseMappings(readHeapObject(reader, layout));
}
