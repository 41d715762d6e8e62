/**
 * Sums up a small subtree of the old format straight from its bytes, in a fraction of the time that it
 * takes to load as objects. It knows only the usual structures, within one read. For any other, or a
 * faulty one, it gives undefined, and `loadSubtree` then reads or refuses it.
 */
import { Cursor } from "./cursor";
import { readDatatype } from "./datatype";
import { MESSAGE } from "./header";
import { readFilters, readLayout, readShape } from "./layout";
import { SUBTREE_OBJECTS, type Summarise } from "./load";
import { valueBytesOf } from "./objects";
import type { Extent, Reader } from "./reader";

/** Signatures, as little-endian words. */
const HEAP = 0x50414548;
const TREE = 0x45455254;
const SNOD = 0x444f4e53;
const OUTSIDE = -1;
const MAX_BLOCKS = 32;
const MAX_RECALLED = 16;

function bits(...types: number[]): number {
  return types.reduce((set, type) => set | (1 << type), 0);
}

const GROUP = bits(MESSAGE.symbolTable);
const DATASET = bits(MESSAGE.dataspace, MESSAGE.datatype, MESSAGE.layout);
const FILTERS = bits(MESSAGE.filters);
/** Besides attributes: padding, fill values, a comment and times. */
const IGNORED = bits(MESSAGE.attribute, 0x00, 0x04, 0x05, 0x0d, 0x0e, 0x12);

interface Recalled<Value> {
  words: number[];
  value: Value;
}

function wordsAt(view: DataView, start: number, length: number): number[] {
  return Array.from({ length }, (_, at) => view.getInt32(start + 4 * at, true));
}

/** Positions count from the start of the read. Addresses and lengths take eight bytes. */
export class Skimmer {
  private reader!: Reader;
  private extent?: Extent;
  private bytes: Uint8Array = new Uint8Array();
  private view: DataView = new DataView(this.bytes.buffer);
  private origin = 0;
  private room = 0;
  /** Where each message of the latest header is, by its type. */
  private readonly messages = new Int32Array(32);
  /** Where its continuation messages are. */
  private readonly continuations = new Int32Array(MAX_BLOCKS);
  /** Members are mostly alike, so what has been decoded is kept. */
  private readonly types: Recalled<ReturnType<typeof readDatatype>>[] = [];
  private readonly filters: Recalled<unknown>[] = [];
  private readonly names = Array.from({ length: SUBTREE_OBJECTS }, () => "");

  constructor(private readonly summarise: Summarise) {}

  skim(reader: Reader, address: number): string | undefined {
    const { file, extents } = reader;
    if (file.addressBytes !== 8 || file.lengthBytes !== 8) return undefined;
    if (extents[0] !== this.extent) {
      const { bytes, offset } = (this.extent = extents[0]);
      this.bytes = bytes;
      this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
      this.origin = offset;
    }
    this.reader = reader;
    this.room = SUBTREE_OBJECTS;
    return this.object(this.within(address - this.origin, 16), "");
  }

  private within(at: number, length: number): number {
    return at >= 0 && at + length <= this.bytes.length ? at | 0 : OUTSIDE;
  }

  private u64(at: number): number {
    return this.view.getUint32(at, true) + this.view.getUint32(at + 4, true) * 2 ** 32;
  }

  /** Where the address stored at `at` leads, if `length` bytes are at hand there. */
  private follow(at: number, length: number): number {
    return this.within(this.u64(at) + this.reader.file.base - this.origin, length);
  }

  private sizeOf(type: number): number {
    return this.view.getUint16(this.messages[type] - 6, true);
  }

  private body(type: number): Cursor {
    const at = this.messages[type];
    const end = at + this.sizeOf(type);
    return new Cursor(this.reader.file, this.bytes, this.origin, at, end, "a header message");
  }

  /** Notes where a header's messages are, and returns their types as bits, or 0. */
  private header(start: number): number {
    const { view, continuations } = this;
    const isOldWithOneName =
      view.getUint16(start, true) === 1 && view.getInt32(start + 4, true) === 1;
    if (!isOldWithOneName) return 0;
    let found = 0;
    let length = view.getUint32(start + 8, true);
    let at = this.within(start + 16, length);
    for (let done = 0, count = 0; at !== OUTSIDE; done++) {
      const end = (at + length) | 0;
      while (at + 8 <= end) {
        const type = view.getUint16(at, true);
        const size = view.getUint16(at + 2, true);
        const isShared = (view.getUint8(at + 4) & 2) !== 0;
        const body = at + 8;
        at = body + size;
        if (at > end || size % 8 !== 0 || type > 30) return 0;
        if (IGNORED & (1 << type)) continue;
        if (type === MESSAGE.continuation) {
          if (size < 16 || count === MAX_BLOCKS) return 0;
          for (let earlier = 0; earlier < count; earlier++) {
            if (this.u64(continuations[earlier]) === this.u64(body)) return 0;
          }
          continuations[count++] = body;
        } else {
          if (isShared || found & (1 << type)) return 0;
          found |= 1 << type;
          this.messages[type] = body;
        }
      }
      if (done === count) return found;
      length = this.u64(continuations[done] + 8);
      at = this.follow(continuations[done], length);
    }
    return 0;
  }

  private object(at: number, path: string): string | undefined {
    if (at === OUTSIDE) return undefined;
    const found = this.header(at);
    if (found === GROUP) return this.group(path);
    return (found & ~FILTERS) === DATASET ? this.dataset(path, found !== DATASET) : undefined;
  }

  /** Reads a message, unless one with the same bytes has been read. */
  private recall<Value>(
    known: Recalled<Value>[],
    type: number,
    read: (body: Cursor) => Value,
  ): Value {
    const { view } = this;
    const start = this.messages[type];
    const length = this.sizeOf(type) >> 2;
    for (let index = 0; index < known.length; index++) {
      const { words, value } = known[index];
      if (words.length !== length) continue;
      let same = 0;
      while (same < length && words[same] === view.getInt32(start + 4 * same, true)) same++;
      if (same === length) return value;
    }
    const value = read(this.body(type));
    if (known.length < MAX_RECALLED) known.push({ words: wordsAt(view, start, length), value });
    return value;
  }

  private dataset(path: string, hasFilters: boolean): string | undefined {
    const shape = readShape(this.body(MESSAGE.dataspace));
    const type = this.recall(this.types, MESSAGE.datatype, readDatatype);
    const valueBytes = valueBytesOf(shape, type);
    if (!(valueBytes <= Number.MAX_SAFE_INTEGER)) return undefined;
    const layout = readLayout(this.body(MESSAGE.layout), valueBytes);
    if (layout.kind === "chunked" && layout.chunks.length !== shape?.length) return undefined;
    if (hasFilters) this.recall(this.filters, MESSAGE.filters, readFilters);
    return this.summarise(path, shape, type);
  }

  /** The name that starts at `at`, if it ends before `end`. */
  private name(at: number, end: number): string | null {
    const { bytes, names, room } = this;
    const earlier = names[room];
    let same = 0;
    while (
      at + same < end &&
      same < earlier.length &&
      bytes[at + same] < 128 &&
      bytes[at + same] === earlier.charCodeAt(same)
    )
      same++;
    if (same === earlier.length && at + same < end && bytes[at + same] === 0) return earlier;
    const name = this.reader.at(this.origin + at, end - at, "a name").terminatedText();
    if (name !== null) names[room] = name;
    return name;
  }

  private group(path: string): string | undefined {
    const { view } = this;
    if (this.sizeOf(MESSAGE.symbolTable) < 16) return undefined;
    const table = this.messages[MESSAGE.symbolTable];
    const tree = this.follow(table, 40);
    const heap = this.follow(table + 8, 32);
    if (tree === OUTSIDE || heap === OUTSIDE || view.getInt32(heap, true) !== HEAP)
      return undefined;
    const isLowestOfGroup = view.getInt32(tree, true) === TREE && view.getUint16(tree + 4) === 0;
    const nodes = view.getUint16(tree + 6, true);
    const heapBytes = this.u64(heap + 8);
    const names = this.follow(heap + 24, heapBytes);
    if (!isLowestOfGroup || names === OUTSIDE || this.within(tree, 24 + 16 * nodes) === OUTSIDE) {
      return undefined;
    }

    let summary = "";
    let previous: string | undefined;
    for (let child = 0; child < nodes; child++) {
      const node = this.follow(tree + 32 + 16 * child, 8);
      if (node === OUTSIDE || view.getInt32(node, true) !== SNOD) return undefined;
      const end = node + 8 + 40 * view.getUint16(node + 6, true);
      if (end === node + 8 || end > this.bytes.length) return undefined;
      for (let entry = node + 8; entry < end; entry += 40) {
        const offset = this.u64(entry);
        const isHardLink = view.getUint32(entry + 16, true) < 2;
        if (--this.room < 0 || offset >= heapBytes || !isHardLink) return undefined;
        const name = this.name((names + offset) | 0, (names + heapBytes) | 0);
        // Names out of order may come of a node that is reached twice.
        if (name === null || (previous !== undefined && name <= previous)) return undefined;
        previous = name;
        const rows = this.object(this.follow(entry + 8, 16), `${path}/${name}`);
        if (rows === undefined) return undefined;
        summary += rows;
      }
    }
    return summary;
  }
}
