import { atByte } from "../../../io/source";
import { fileError, type InputError } from "../../../report/input-error";
import { lookup3 } from "./checksum";

/** The address that points nowhere. */
export const NOWHERE = -1;

/** What is needed to read any structure of one file. */
export interface Geometry {
  name: string;
  size: number;
  /** The size of the user block. Stored addresses count from here; ours, from the file's start. */
  base: number;
  addressBytes: number;
  lengthBytes: number;
}

export function corrupt({ name }: Geometry, offset: number, cause: string): InputError {
  return fileError(name, atByte(offset), `the file is corrupt: ${cause}.`);
}

export function unsupported({ name }: Geometry, offset: number, what: string): InputError {
  const cause = `whyslow cannot read ${what}. The file is corrupt, or uses a rare or new feature.`;
  return fileError(name, atByte(offset), cause);
}

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });
const SHORT_TEXT = 12;

/** Reads the little-endian fields of one structure, and never past its end. */
export class Cursor {
  // With `declare`, a field is set once. V8 takes twice as long to make an object whose fields are defined first.
  declare readonly file: Geometry;
  declare private readonly bytes: Uint8Array;
  /** The file offset of `bytes[0]`. */
  declare private readonly origin: number;
  declare private at: number;
  declare private readonly end: number;
  /** The structure's name with its article, for messages. */
  declare private readonly what: string;

  constructor(
    file: Geometry,
    bytes: Uint8Array,
    origin: number,
    at: number,
    end: number,
    what: string,
  ) {
    this.file = file;
    this.bytes = bytes;
    this.origin = origin;
    this.at = at;
    this.end = end;
    this.what = what;
  }

  get offset(): number {
    return this.origin + this.at;
  }

  get left(): number {
    return this.end - this.at;
  }

  fault(cause: string): InputError {
    return corrupt(this.file, this.offset, cause);
  }

  private advance(count: number): number {
    const { at } = this;
    if (!(count >= 0 && at + count <= this.end)) throw this.fault(`${this.what} is too short`);
    this.at = at + count;
    return at;
  }

  skip(count: number): this {
    this.advance(count);
    return this;
  }

  u8(): number {
    return this.bytes[this.advance(1)];
  }

  u16(): number {
    const at = this.advance(2);
    return this.bytes[at] | (this.bytes[at + 1] << 8);
  }

  u32(): number {
    return this.wordAt(this.advance(4));
  }

  private wordAt(at: number): number {
    const { bytes } = this;
    return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
  }

  /** Exact up to 2^53. */
  uint(width: number): number {
    const at = this.advance(width);
    if (width === 8) {
      const high = this.wordAt(at + 4);
      return high === 0 ? this.wordAt(at) : high * 2 ** 32 + this.wordAt(at);
    }
    let value = 0;
    for (let byte = at + width - 1; byte >= at; byte--) value = value * 256 + this.bytes[byte];
    return value;
  }

  length(): number {
    return this.uint(this.file.lengthBytes);
  }

  /** An offset inside the file, or NOWHERE. */
  address(): number {
    const { addressBytes, base, size } = this.file;
    const stored = this.uint(addressBytes);
    if (stored >= size - base && stored === 256 ** addressBytes - 1) return NOWHERE;
    if (base + stored <= size) return base + stored;
    throw corrupt(this.file, this.offset - addressBytes, `${this.what} points outside the file`);
  }

  /** An address that must lead somewhere. */
  pointer(): number {
    const address = this.address();
    if (address === NOWHERE) throw this.fault(`${this.what} points nowhere`);
    return address;
  }

  /** The next `count` bytes, as a structure of their own. */
  take(count: number, what = this.what): Cursor {
    const at = this.advance(count);
    return new Cursor(this.file, this.bytes, this.origin, at, at + count, what);
  }

  /** What is left, which stays unread. */
  rest(): Uint8Array {
    return this.bytes.subarray(this.at, this.end);
  }

  startsWith(signature: string): boolean {
    for (let index = 0; index < signature.length; index++) {
      if (this.bytes[this.at + index] !== signature.charCodeAt(index)) return false;
    }
    return true;
  }

  expect(signature: string): this {
    if (!this.startsWith(signature)) throw this.fault(`${this.what} should start here`);
    return this.skip(signature.length);
  }

  version(lowest: number, highest = lowest): number {
    const version = this.u8();
    if (version >= lowest && version <= highest) return version;
    throw unsupported(this.file, this.offset - 1, `${this.what} of version ${version}`);
  }

  /** Of the next `count` bytes, which stay unread. */
  hash(count: number): number {
    return lookup3(this.bytes, this.at, this.at + Math.min(count, this.left));
  }

  /** Reads a checksum, and compares it with that of all bytes since the file offset `from`. */
  verify(from: number): void {
    const computed = lookup3(this.bytes, from - this.origin, this.at);
    if (computed !== this.u32()) throw corrupt(this.file, from, `${this.what} fails its checksum`);
  }

  text(count: number): string {
    const at = this.advance(count);
    // The decoder costs more to call than a short name does to spell out.
    let text = "";
    if (count <= SHORT_TEXT) {
      for (let byte = at; byte < at + count && this.bytes[byte] < 128; byte++) {
        text += String.fromCharCode(this.bytes[byte]);
      }
    }
    return text.length === count ? text : UTF8.decode(this.bytes.subarray(at, at + count));
  }

  /** Text that ends in a zero byte, or null if none is left. */
  terminatedText(): string | null {
    let zero = this.at;
    while (zero < this.end && this.bytes[zero] !== 0) zero++;
    if (zero === this.end) return null;
    const text = this.text(zero - this.at);
    this.at++;
    return text;
  }
}
