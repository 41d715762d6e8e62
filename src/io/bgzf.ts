/** BGZF: gzip members of at most 64 KiB that state their own size (SAM specification, 4.1). */
import { fileError } from "../report/input-error";
import { concatenate, readUint32 } from "./bytes";
import { BGZF_HEADER_BYTES, bgzfBlockSize, GZIP } from "./container";
import { Inflater } from "./inflater";
import { atByte, type ByteSource } from "./source";

export const MAX_BLOCK_BYTES = 65_536;
const TRAILER_BYTES = 8;
const END_MARKER_BYTES = 28;

export interface Block {
  offset: number;
  bytes: Uint8Array;
}

type Named = Pick<ByteSource, "name">;

function isEndMarker(bytes: Uint8Array): boolean {
  return bgzfBlockSize(bytes, 0) === END_MARKER_BYTES && readUint32(bytes, 24) === 0;
}

function truncated({ name }: Named, size: number): Error {
  const cause =
    "the file is truncated: it ends here without BGZF's end-of-file marker. Copy or download it again.";
  return fileError(name, atByte(size), cause);
}

/** Without this check, a file cut between two blocks would read as a smaller, valid one. */
export function checkEndMarker(source: ByteSource): void {
  const tail = source.read(Math.max(0, source.size - END_MARKER_BYTES), END_MARKER_BYTES);
  if (!isEndMarker(tail)) throw truncated(source, source.size);
}

function corrupt(source: Named, offset: number, cause: string): Error {
  return fileError(source.name, atByte(offset), `the file is corrupt: ${cause}.`);
}

/** The block at `at` in `window`, which was read from `origin` and is long enough to hold it. */
function blockAt(source: Named, window: Uint8Array, origin: number, at: number): Block {
  const offset = origin + at;
  const size = bgzfBlockSize(window, at);
  if (size === null || size < BGZF_HEADER_BYTES + TRAILER_BYTES) {
    throw corrupt(source, offset, "a BGZF block should start here, and does not");
  }
  if (at + size > window.length) throw corrupt(source, offset, "this BGZF block runs past the end");
  return { offset, bytes: window.subarray(at, at + size) };
}

export function readBlock(source: ByteSource, offset: number): Block {
  return blockAt(source, source.read(offset, MAX_BLOCK_BYTES), offset, 0);
}

/**
 * The blocks that start from `from` up to `to`. The first is found by its signature, so the caller
 * must check that it is where the previous range said its last block ended.
 */
export function readBlocks(source: ByteSource, from: number, to: number): Block[] {
  const window = source.read(from, to - from + MAX_BLOCK_BYTES);
  const end = Math.min(to - from, window.length);
  let at = 0;
  while (at < end && bgzfBlockSize(window, at) === null) {
    const next = window.indexOf(GZIP[0], at + 1);
    at = next < 0 ? end : next;
  }
  const blocks: Block[] = [];
  while (at < end) {
    const block = blockAt(source, window, from, at);
    blocks.push(block);
    at += block.bytes.length;
  }
  return blocks;
}

export function inflatedSize({ bytes }: Block): number {
  return readUint32(bytes, bytes.length - 4);
}

/** Adds a block's text to the inflater's, and checks it. */
export function inflateBlock(source: Named, block: Block, inflater: Inflater): void {
  const { offset, bytes } = block;
  const size = inflatedSize(block);
  if (size > MAX_BLOCK_BYTES) {
    throw corrupt(source, offset, "this BGZF block claims to hold more than 64 KiB");
  }
  const crc = inflater.add(bytes.subarray(BGZF_HEADER_BYTES, -TRAILER_BYTES), size);
  if (crc === null) throw corrupt(source, offset, "this BGZF block does not inflate");
  if (crc !== readUint32(bytes, bytes.length - TRAILER_BYTES)) {
    throw corrupt(source, offset, "this BGZF block fails its CRC check");
  }
}

/** The text of a file that can be read only once, in parts of about `partBytes`. */
export function* inflateInOrder(
  source: Named,
  parts: Iterable<Uint8Array>,
  partBytes: number,
): Generator<Uint8Array> {
  const inflater = new Inflater(partBytes + MAX_BLOCK_BYTES);
  let window: Uint8Array = new Uint8Array(0);
  let [origin, hasEnded] = [0, false];
  for (const part of parts) {
    window = concatenate([window, part]);
    let at = 0;
    while (at + (bgzfBlockSize(window, at) ?? BGZF_HEADER_BYTES) <= window.length) {
      const block = blockAt(source, window, origin, at);
      inflateBlock(source, block, inflater);
      at += block.bytes.length;
      hasEnded = isEndMarker(block.bytes);
      if (inflater.text.length < partBytes) continue;
      yield inflater.text.slice();
      inflater.clear();
    }
    origin += at;
    window = window.subarray(at);
  }
  if (!hasEnded || window.length > 0) throw truncated(source, origin + window.length);
  yield inflater.text.slice();
}
