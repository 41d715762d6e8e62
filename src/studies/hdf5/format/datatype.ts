import { unsupported, type Cursor } from "./cursor";

export interface Datatype {
  /** As NumPy's `dtype.str` gives it for h5py's dataset, such as "<f4". */
  dtype: string;
  /** Of one element as stored. For a variable-length one, that is only a pointer. */
  bytes: number;
  vlen?: "string" | "sequence";
}

const CLASS = {
  integer: 0,
  float: 1,
  time: 2,
  string: 3,
  bitField: 4,
  opaque: 5,
  compound: 6,
  reference: 7,
  enumeration: 8,
  vlen: 9,
  array: 10,
  complex: 11,
};

const FLOAT_PROPERTY_BYTES = 12;
const INTEGER_PROPERTY_BYTES = 4;

function readPrefix(cursor: Cursor): Record<"kind" | "version" | "flags" | "bytes", number> {
  const first = cursor.u8();
  return { kind: first & 15, version: first >> 4, flags: cursor.uint(3), bytes: cursor.u32() };
}

function numeric(letter: string, flags: number, bytes: number): string {
  return `${bytes === 1 ? "|" : flags & 1 ? ">" : "<"}${letter}${bytes}`;
}

/** Before version 3, names are padded to eight bytes. */
function readName(cursor: Cursor, version: number): string | null {
  const start = cursor.offset;
  const name = cursor.terminatedText();
  if (name !== null && version < 3) cursor.skip(-(cursor.offset - start) & 7);
  return name;
}

/** h5py stores a complex number as a compound of two floats, r and i. */
function complexOf(cursor: Cursor, version: number, bytes: number): string | null {
  let dtype = null;
  for (const expected of ["r", "i"]) {
    if (readName(cursor, version) !== expected || bytes > 32) return null;
    const member = readPrefix(cursor.skip([0, 32, 4][version] ?? 1));
    if (member.kind !== CLASS.float || 2 * member.bytes !== bytes) return null;
    cursor.skip(FLOAT_PROPERTY_BYTES);
    dtype = numeric("c", member.flags, bytes);
  }
  return dtype;
}

/** h5py stores a Boolean as an enumeration of FALSE and TRUE. */
function enumerationOf(cursor: Cursor, version: number, members: number): string {
  const { flags, bytes } = readPrefix(cursor);
  cursor.skip(INTEGER_PROPERTY_BYTES);
  const isBoolean =
    members === 2 && readName(cursor, version) === "FALSE" && readName(cursor, version) === "TRUE";
  return isBoolean ? "|b1" : numeric(flags & 8 ? "i" : "u", flags, bytes);
}

export function readDatatype(cursor: Cursor): Datatype {
  const start = cursor.offset;
  const { kind, version, flags, bytes } = readPrefix(cursor);
  if (bytes === 0 || version === 0) throw cursor.fault("a datatype has no size or no version");
  switch (kind) {
    case CLASS.integer:
      return { dtype: numeric(flags & 8 ? "i" : "u", flags, bytes), bytes };
    case CLASS.float:
      return { dtype: numeric("f", flags, bytes), bytes };
    case CLASS.bitField:
      return { dtype: numeric("u", flags, bytes), bytes };
    case CLASS.string:
      return { dtype: `|S${bytes}`, bytes };
    case CLASS.enumeration:
      return { dtype: enumerationOf(cursor, version, flags & 0xffff), bytes };
    case CLASS.compound: {
      const complex = (flags & 0xffff) === 2 ? complexOf(cursor, version, bytes) : null;
      return { dtype: complex ?? `|V${bytes}`, bytes };
    }
    case CLASS.complex:
      return { dtype: numeric("c", readPrefix(cursor).flags, bytes), bytes };
    case CLASS.reference:
      return { dtype: "|O", bytes };
    case CLASS.vlen:
      return { dtype: "|O", bytes, vlen: (flags & 15) === 1 ? "string" : "sequence" };
    case CLASS.time:
    case CLASS.opaque:
    case CLASS.array:
      return { dtype: `|V${bytes}`, bytes };
    default:
      throw unsupported(cursor.file, start, `a datatype of class ${kind}`);
  }
}
