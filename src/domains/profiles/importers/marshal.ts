/** The part of Python's `marshal` format that pstats writes: a dictionary of tuples, numbers and text. */
import { atByte } from "../../../io/source";
import { fileError } from "../../../report/input-error";

/** A tuple is an array, and a dictionary an array of its keys and values in turn. */
export type Marshalled = number | string | null | Marshalled[];

const SHARED_FLAG = 0x80;
const END_OF_DICTIONARY = Symbol("end");
const MAX_NESTING = 8;

export function unmarshal(bytes: Uint8Array, name: string): Marshalled {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const decoder = new TextDecoder();
  const shared: Marshalled[] = [];
  let at = 0;

  function fail(cause: string): never {
    throw fileError(name, atByte(at), `${cause} Record or copy it again.`);
  }

  function take(length: number): number {
    if (length < 0 || at + length > bytes.length) fail("the profile is cut short or damaged.");
    return (at += length) - length;
  }

  const int32 = (): number => view.getInt32(take(4), true);
  const byte = (): number => bytes[take(1)];
  const text = (length: number): string => decoder.decode(bytes.subarray(take(length), at));

  /** In digits of 15 bits, the lowest first. */
  function long(): number {
    const digits = int32();
    let value = 0;
    for (let digit = 0; digit < Math.abs(digits); digit++) {
      value += view.getUint16(take(2), true) * 2 ** (15 * digit);
    }
    return Math.sign(digits) * value;
  }

  function items(count: number, nesting: number): Marshalled[] {
    if (nesting > MAX_NESTING) fail("this is nested more deeply than any profile.");
    const values: Marshalled[] = [];
    while (values.length < count) {
      const value = next(nesting + 1);
      if (value === END_OF_DICTIONARY) return count === Infinity ? values : fail("it is damaged.");
      values.push(value);
    }
    return values;
  }

  function valueOf(type: string, nesting: number): Marshalled {
    if (type === "{") return items(Infinity, nesting);
    if (type === ")") return items(byte(), nesting);
    if (type === "(" || type === "[") return items(int32(), nesting);
    if (type === "i") return int32();
    if (type === "l") return long();
    if (type === "g") return view.getFloat64(take(8), true);
    if (type === "z" || type === "Z") return text(byte());
    if ("aAuts".includes(type)) return text(int32());
    if (type === "N") return null;
    if (type === "T" || type === "F") return Number(type === "T");
    if (type === "r") return shared[int32()] ?? fail("it refers to a value that it does not hold.");
    return fail("it is damaged, or was not written by Python 3's cProfile.");
  }

  function next(nesting: number): Marshalled | typeof END_OF_DICTIONARY {
    const code = byte();
    const type = String.fromCharCode(code & ~SHARED_FLAG);
    if (type === "0") return END_OF_DICTIONARY;
    // A container takes its number before its contents do.
    const slot = code & SHARED_FLAG ? shared.push(null) - 1 : -1;
    const value = valueOf(type, nesting);
    if (slot >= 0) shared[slot] = value;
    return value;
  }

  return items(1, 0)[0];
}
