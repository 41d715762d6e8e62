export const CHECKSUM_BYTES = 4;

function rotate(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

function wordAt(bytes: Uint8Array, at: number, end: number): number {
  if (at + 4 <= end) {
    return bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24);
  }
  let word = 0;
  for (let byte = end - 1; byte >= at; byte--) word = (word << 8) | bytes[byte];
  return word;
}

/** Bob Jenkins's lookup3 hash, with which the new format checks its blocks and indexes its names. */
export function lookup3(bytes: Uint8Array, from: number, to: number): number {
  let a = (0xdeadbeef + to - from) | 0;
  let b = a;
  let c = a;
  if (to === from) return c >>> 0;
  for (let at = from; ; at += 12) {
    a = (a + wordAt(bytes, at, to)) | 0;
    b = (b + wordAt(bytes, at + 4, to)) | 0;
    c = (c + wordAt(bytes, at + 8, to)) | 0;
    if (at + 12 >= to) break;
    a = (a - c) ^ rotate(c, 4);
    c = (c + b) | 0;
    b = (b - a) ^ rotate(a, 6);
    a = (a + c) | 0;
    c = (c - b) ^ rotate(b, 8);
    b = (b + a) | 0;
    a = (a - c) ^ rotate(c, 16);
    c = (c + b) | 0;
    b = (b - a) ^ rotate(a, 19);
    a = (a + c) | 0;
    c = (c - b) ^ rotate(b, 4);
    b = (b + a) | 0;
  }
  c = ((c ^ b) - rotate(b, 14)) | 0;
  a = ((a ^ c) - rotate(c, 11)) | 0;
  b = ((b ^ a) - rotate(a, 25)) | 0;
  c = ((c ^ b) - rotate(b, 16)) | 0;
  a = ((a ^ c) - rotate(c, 4)) | 0;
  b = ((b ^ a) - rotate(a, 14)) | 0;
  return ((c ^ b) - rotate(b, 24)) >>> 0;
}
