/** The heap of the new format: blocks that double in size, under a tree of indirect blocks. */
import { readNewTree, readTreeHeader, widthOf } from "./btree-new";
import { corrupt, NOWHERE, unsupported, type Cursor, type Geometry } from "./cursor";
import { checkDistinct, joined, readItems, readOne, Sampler, type Plan } from "./plan";
import type { Reader } from "./reader";

export interface Place {
  address: number;
  length: number;
}

/** `start` is its offset in the heap's own space. */
interface Block extends Place {
  start: number;
}

interface HeapHeader {
  file: Geometry;
  offsetBytes: number;
  lengthBytes: number;
  width: number;
  firstBlockBytes: number;
  largestDirectBytes: number;
  root: number;
  rootRows: number;
  hugeTree: number;
}

interface HeapMap {
  header: HeapHeader;
  /** The blocks that hold objects, in order. */
  blocks: Block[];
  /** Objects too large for a block, by their number. */
  huge: Map<number, Place>;
}

function readHeapHeader(reader: Reader, address: number): HeapHeader {
  const { file } = reader;
  const { addressBytes, lengthBytes } = file;
  const cursor = reader.at(address, 26 + 3 * addressBytes + 12 * lengthBytes, "a heap header");
  cursor.expect("FRHP").version(0);
  if (cursor.skip(2).u16() > 0) throw unsupported(file, address, "a compressed heap");
  const largestObject = cursor.skip(1).u32();
  const hugeTree = cursor.skip(lengthBytes).address();
  const width = cursor.skip(9 * lengthBytes + addressBytes).u16();
  const [firstBlockBytes, largestDirectBytes] = [cursor.length(), cursor.length()];
  const offsetBytes = Math.ceil(cursor.u16() / 8);
  const [root, rootRows] = [cursor.skip(2).address(), cursor.u16()];
  cursor.verify(address);
  if (width === 0 || firstBlockBytes === 0 || rootRows > 64) {
    throw corrupt(file, address, "a heap has an absurd size");
  }
  return {
    file,
    offsetBytes,
    lengthBytes: Math.min(Math.ceil(Math.log2(largestDirectBytes) / 8), widthOf(largestObject)),
    width,
    firstBlockBytes,
    largestDirectBytes,
    root,
    rootRows,
    hugeTree,
  };
}

function readIndirectBlock(reader: Reader, heap: HeapHeader, block: Block): Block[] {
  const { file, width, firstBlockBytes, offsetBytes } = heap;
  const rows = Math.round(Math.log2(block.length / (firstBlockBytes * width))) + 1;
  const prefixBytes = 5 + file.addressBytes + offsetBytes;
  const bytes = prefixBytes + Math.max(0, rows) * width * file.addressBytes + 4;
  const cursor = reader.at(block.address, bytes, "a heap block").expect("FHIB");
  cursor.skip(prefixBytes - 4);
  const children: Block[] = [];
  for (let slot = 0, { start } = block; slot < rows * width; slot++) {
    const length = firstBlockBytes * 2 ** Math.max(0, Math.floor(slot / width) - 1);
    const address = cursor.address();
    if (address !== NOWHERE) children.push({ address, length, start });
    start += length;
  }
  cursor.verify(block.address);
  return children;
}

function* readHugeObjects(address: number): Plan<Map<number, Place>> {
  if (address === NOWHERE) return new Map();
  const tree = yield* readOne(address, readTreeHeader);
  const entry = (record: Cursor): [number, Place] => {
    const place = { address: record.pointer(), length: record.length() };
    return [record.length(), place];
  };
  return new Map(yield* readNewTree(tree, entry, new Sampler(), Infinity));
}

export function* readHeapMap(address: number): Plan<HeapMap> {
  const header = yield* readOne(address, readHeapHeader);
  const { root, rootRows, firstBlockBytes, width, largestDirectBytes } = header;
  const blocks: Block[] = [];
  let indirect: Block[] = [];
  if (root !== NOWHERE) {
    const length = rootRows === 0 ? firstBlockBytes : firstBlockBytes * width * 2 ** (rootRows - 1);
    (rootRows === 0 ? blocks : indirect).push({ address: root, length, start: 0 });
  }
  const visited: number[] = [];
  while (indirect.length > 0) {
    for (const block of indirect) visited.push(block.address);
    checkDistinct(header.file, visited);
    const children = yield* readItems(indirect, (reader, block) =>
      readIndirectBlock(reader, header, block),
    );
    indirect = [];
    for (const child of joined(children)) {
      (child.length > largestDirectBytes ? indirect : blocks).push(child);
    }
  }
  blocks.sort((a, b) => a.start - b.start);
  return { header, blocks, huge: yield* readHugeObjects(header.hugeTree) };
}

function inBlocks({ header, blocks }: HeapMap, id: Cursor): Place | undefined {
  const [offset, length] = [id.uint(header.offsetBytes), id.uint(header.lengthBytes)];
  let low = 0;
  for (let high = blocks.length; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (blocks[middle].start <= offset) low = middle;
    else high = middle;
  }
  const block = blocks.at(low);
  if (!block || offset < block.start || offset + length > block.start + block.length) return;
  return { address: block.address + offset - block.start, length };
}

/** Where in the file an object of the heap is. */
export function readHeapId(heap: HeapMap, id: Cursor): Place {
  const first = id.u8();
  const kind = first >> 4;
  // A tiny object is kept in the id itself.
  if (kind === 2) return { address: id.offset, length: (first & 15) + 1 };
  const place = kind === 1 ? heap.huge.get(id.uint(Math.min(8, id.left))) : inBlocks(heap, id);
  if (!place || place.address > heap.header.file.size) throw id.fault("a heap lacks this object");
  return place;
}
