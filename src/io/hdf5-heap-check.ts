import { fileError } from "../report/input-error";
import { startsWith } from "./bytes";
import { atByte, type ByteSource } from "./source";

/** "GCOL", version 1. */
const SIGNATURE = [0x47, 0x43, 0x4f, 0x4c, 1, 0, 0, 0];
const HEADER_BYTES = 16;
const SIZE_FIELD = 8;
const LARGEST_TO_CHECK = 2 ** 26;

/**
 * Variable-length values lie in global heaps. The library steps through one by the sizes of its objects,
 * and loops for ever if a step is zero, as it is where a crash has left zeros. This refuses such a heap,
 * given the `start` of something that the library is reading at `offset`.
 */
export function checkGlobalHeap(source: ByteSource, offset: number, start: Uint8Array): void {
  if (start.length < HEADER_BYTES || !startsWith(start, SIGNATURE)) return;
  const viewOf = (bytes: Uint8Array): DataView =>
    new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const size = Math.min(viewOf(start).getUint32(SIZE_FIELD, true), LARGEST_TO_CHECK);
  const heap = viewOf(size <= start.length ? start.subarray(0, size) : source.read(offset, size));
  for (let at = HEADER_BYTES; at + HEADER_BYTES <= heap.byteLength;) {
    const bytes = heap.getUint32(at + SIZE_FIELD, true);
    // Object 0 is the free space, whose size includes its header.
    const step = heap.getUint16(at, true) === 0 ? bytes : HEADER_BYTES + Math.ceil(bytes / 8) * 8;
    if (step === 0 || step >= 2 ** 32) {
      const cause = "the file is corrupt: a heap of variable-length values has a hole in it.";
      throw fileError(source.name, atByte(offset + at), cause);
    }
    at += step;
  }
}
