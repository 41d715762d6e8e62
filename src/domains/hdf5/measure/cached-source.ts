import { concatenate } from "../../../io/bytes";
import type { ByteSource } from "../../../io/source";

const BLOCK_BYTES = 2 ** 15;
const CAPACITY_BYTES = 2 ** 28;

/**
 * Stands in for the system's cache. Without it a browser, where each read costs a millisecond, would
 * time its own file interface and not the layout of the file.
 */
export function cached(source: ByteSource): ByteSource {
  const parts = new Map<string | number, Uint8Array>();
  let held = 0;

  function part(key: string | number, offset: number, length: number): Uint8Array {
    let bytes = parts.get(key);
    if (bytes) return bytes;
    bytes = source.read(offset, length);
    held += bytes.length;
    for (const [oldest, { length: freed }] of parts) {
      if (held <= CAPACITY_BYTES) break;
      parts.delete(oldest);
      held -= freed;
    }
    parts.set(key, bytes);
    return bytes;
  }

  const block = (index: number): Uint8Array => part(index, index * BLOCK_BYTES, BLOCK_BYTES);
  return {
    ...source,
    read(offset, length) {
      if (length > BLOCK_BYTES) return part(`${offset} ${length}`, offset, length);
      const index = Math.floor(offset / BLOCK_BYTES);
      const from = offset - index * BLOCK_BYTES;
      const first = block(index).subarray(from, from + length);
      const rest = from + length - BLOCK_BYTES;
      return rest > 0 ? concatenate([first, block(index + 1).subarray(0, rest)]) : first;
    },
  };
}
