/** The two chunk indexes that are arrays. Each comes down to pages of entries. */
import { CHECKSUM_BYTES } from "./checksum";
import { corrupt, NOWHERE, type Cursor } from "./cursor";
import { joined, readItems, readOne, type Plan } from "./plan";
import type { Reader } from "./reader";

interface Page {
  address: number;
  entries: number;
}

export interface Pages {
  entryBytes: number;
  pages: Page[];
}

function readBits(cursor: Cursor, bytes: number): (index: number) => boolean {
  const bitmap = Array.from({ length: Math.min(bytes, cursor.left + 1) }, () => cursor.u8());
  return (index) => (bitmap[index >> 3] & (128 >> (index & 7))) !== 0;
}

/** Pages follow each other, a checksum after each; only those marked have been written. */
function pagesFrom(
  address: number,
  entries: number,
  { pageEntries, entryBytes }: Record<"pageEntries" | "entryBytes", number>,
  isWritten: (page: number) => boolean,
): Page[] {
  const pages: Page[] = [];
  for (let page = 0; page * pageEntries < entries; page++) {
    if (!isWritten(page)) continue;
    pages.push({
      address: address + page * (pageEntries * entryBytes + CHECKSUM_BYTES),
      entries: Math.min(pageEntries, entries - page * pageEntries),
    });
  }
  return pages;
}

export function readFixedArray(reader: Reader, address: number): Pages {
  const { addressBytes, lengthBytes, size } = reader.file;
  const header = reader.at(address, 12 + lengthBytes + addressBytes, "a chunk index");
  const entryBytes = header.expect("FAHD").skip(2).u8();
  const [pageEntries, entries, block] = [2 ** header.u8(), header.length(), header.address()];
  header.verify(address);
  if (block === NOWHERE) return { entryBytes, pages: [] };
  if (entryBytes === 0 || entries * entryBytes > size) {
    throw corrupt(reader.file, address, "a chunk index is larger than the file");
  }
  const bitmapBytes = entries > pageEntries ? Math.ceil(entries / pageEntries / 8) : 0;
  const cursor = reader.at(block, 6 + addressBytes + bitmapBytes, "a chunk index");
  cursor.expect("FADB").skip(2 + addressBytes);
  if (bitmapBytes === 0) return { entryBytes, pages: [{ address: cursor.offset, entries }] };
  const isWritten = readBits(cursor, bitmapBytes);
  const first = cursor.offset + CHECKSUM_BYTES;
  return { entryBytes, pages: pagesFrom(first, entries, { pageEntries, entryBytes }, isWritten) };
}

type SuperBlock = Page & { blocks: number };

interface Extensible {
  entryBytes: number;
  pageEntries: number;
  /** Of a data block or a super block, up to its content. */
  prefixBytes: number;
  /** Entries in the index block itself, and the data blocks that it points to. */
  pages: Page[];
  superBlocks: SuperBlock[];
}

function readExtensibleIndex(reader: Reader, address: number): Extensible {
  const { addressBytes, lengthBytes } = reader.file;
  const header = reader.at(address, 16 + 6 * lengthBytes + addressBytes, "a chunk index");
  header.expect("EAHD").skip(2);
  const [entryBytes, bits, ownEntries, fewestEntries, fewestBlocks, pageBits] = Array.from(
    { length: 6 },
    () => header.u8(),
  );
  const block = header.skip(6 * lengthBytes).address();
  header.verify(address);
  if (bits > 64 || [entryBytes, fewestEntries, fewestBlocks].includes(0)) {
    throw corrupt(reader.file, address, "a chunk index has absurd settings");
  }
  const prefixBytes = 6 + addressBytes + Math.ceil(bits / 8);
  const index: Extensible = {
    entryBytes,
    pageEntries: 2 ** pageBits,
    prefixBytes,
    pages: [],
    superBlocks: [],
  };
  if (block === NOWHERE) return index;

  const levels = 1 + bits - Math.log2(fewestEntries);
  const ownBytes = ownEntries * entryBytes;
  const mostBytes = 10 + ownBytes + (1 + 2 * fewestBlocks + Math.ceil(levels)) * addressBytes;
  const cursor = reader.upTo(block, mostBytes, "a chunk index");
  cursor.expect("EAIB").skip(2 + addressBytes);
  index.pages.push({ address: cursor.offset, entries: ownEntries });
  cursor.skip(ownBytes);
  // Going up a level doubles the size of the blocks and their number in turn.
  for (let level = 0; level < levels; level++) {
    const blocks = 2 ** (level >> 1);
    const entries = fewestEntries * 2 ** ((level + 1) >> 1);
    const isDirect = level < 2 * Math.log2(fewestBlocks);
    for (let slot = 0; slot < (isDirect ? blocks : 1); slot++) {
      const child = cursor.address();
      if (child === NOWHERE) continue;
      if (isDirect) index.pages.push({ address: child + prefixBytes, entries });
      else index.superBlocks.push({ address: child, blocks, entries });
    }
  }
  cursor.verify(block);
  return index;
}

function readSuperBlock(reader: Reader, index: Extensible, superBlock: SuperBlock): Page[] {
  const { address, blocks, entries } = superBlock;
  const { prefixBytes, pageEntries } = index;
  const pageCount = entries > pageEntries ? entries / pageEntries : 0;
  const bitmapBytes = blocks * Math.ceil(pageCount / 8);
  const bytes = prefixBytes + bitmapBytes + blocks * reader.file.addressBytes + CHECKSUM_BYTES;
  const cursor = reader.at(address, bytes, "a chunk index").expect("EASB");
  const isWritten = readBits(cursor.skip(prefixBytes - 4), bitmapBytes);
  const pages = Array.from({ length: blocks }, (_, block) => {
    const child = cursor.address();
    if (child === NOWHERE) return [];
    if (pageCount === 0) return [{ address: child + prefixBytes, entries }];
    const first = child + prefixBytes + CHECKSUM_BYTES;
    return pagesFrom(first, entries, index, (page) => isWritten(block * pageCount + page));
  });
  cursor.verify(address);
  return joined(pages);
}

export function* readExtensibleArray(address: number): Plan<Pages> {
  const index = yield* readOne(address, readExtensibleIndex);
  const deeper = yield* readItems(index.superBlocks, (reader, block) =>
    readSuperBlock(reader, index, block),
  );
  return { entryBytes: index.entryBytes, pages: joined([index.pages, ...deeper]) };
}
