/** The names of a wide group of the old format, cut from its heap after that has been decoded in one go. */
import { readEach, type Plan } from "./plan";
import { READ_AHEAD } from "./reader";

/** Stands for each byte that is not ASCII, so that a byte's place is also its character's. */
const OTHER = 0x7f;

function asAscii(words: Int32Array): string {
  const bytes = new Uint8Array(words.buffer);
  const replace = (word: number): void => {
    for (let at = 4 * word; at < 4 * word + 4; at++) bytes[at] = Math.min(bytes[at], OTHER);
  };
  for (let word = 0; word < words.length; word++) if (words[word] & 0x80808080) replace(word);
  return new TextDecoder().decode(bytes);
}

/** Gives the name at an address, or undefined for one that is not ASCII or has no end. */
export function* readNameHeap(
  start: number,
  bytes: number,
): Plan<(address: number) => string | undefined> {
  const words = new Int32Array(Math.ceil(bytes / 4));
  const heap = new Uint8Array(words.buffer);
  const pieces: number[] = [];
  for (let at = 0; at < bytes; at += READ_AHEAD) pieces.push(start + at);
  yield* readEach(pieces, (reader, index) => {
    const at = index * READ_AHEAD;
    const length = Math.min(READ_AHEAD, bytes - at);
    heap.set(reader.at(start + at, length, "a heap of names").rest(), at);
  });
  const text = asAscii(words).slice(0, bytes);
  const other = String.fromCharCode(OTHER);
  return (address) => {
    const end = text.indexOf("\0", address - start);
    const name = text.slice(address - start, end);
    return end < 0 || name.includes(other) ? undefined : name;
  };
}
