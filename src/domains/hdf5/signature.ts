export const SIGNATURE = "\x89HDF\r\n\x1a\n";

/** Where a superblock may start: a user block can come first, of a power of two from 512 bytes up. */
export function* superblockOffsets(size: number): Generator<number> {
  for (let offset = 0; offset < size; offset = Math.max(512, 2 * offset)) yield offset;
}

export function hasSignature(head: Uint8Array): boolean {
  return [...superblockOffsets(head.length)].some(
    (at) => String.fromCharCode(...head.subarray(at, at + SIGNATURE.length)) === SIGNATURE,
  );
}
