import { widthOf } from "./btree-new";
import { unsupported, type Cursor } from "./cursor";

export interface Datatype {
  /** As NumPy's `dtype.str` gives it for h5py's dataset, such as "<f4". */
  dtype: string;
  /** Of one element as stored. For a variable-length one, that is only a pointer. */
  bytes: number;
  /** A "field" is a string of variable length inside a record. */
  vlen?: "string" | "sequence" | "field";
  /** Of one element in memory, for a type that holds pointers, which change their size there. */
  loadedBytes?: number;
  /** Whether it is a reference, or has one inside a record, an array or a sequence. */
  reference?: "itself" | "inside";
}

interface Prefix {
  version: number;
  flags: number;
  bytes: number;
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

const MAX_NESTING = 64;
/** On a 64-bit machine. */
const LOADED_BYTES = { string: 8, sequence: 16, object: 8, region: 12 };
/** h5py stores any NumPy type, such as a date, as opaque bytes with its `dtype.str` in the tag. */
const NUMPY_TAG = /^NUMPY:([<>|][a-zA-Z]\d*(?:\[\w+\])?)\0*$/;

function numeric(letter: string, flags: number, bytes: number): Datatype {
  return { dtype: `${bytes === 1 ? "|" : flags & 1 ? ">" : "<"}${letter}${bytes}`, bytes };
}

/** Before version 3, names are padded to eight bytes. */
function readName(cursor: Cursor, version: number): string {
  const start = cursor.offset;
  const name = cursor.terminatedText();
  if (name === null) throw cursor.fault("a name in a datatype has no end");
  if (version < 3) cursor.skip(-(cursor.offset - start) & 7);
  return name;
}

function referenceAmong(parts: readonly Datatype[]): Datatype["reference"] {
  return parts.some(({ reference }) => reference) ? "inside" : undefined;
}

function composite(bytes: number, parts: readonly Datatype[], copies = 1): Datatype {
  if (parts.every(({ loadedBytes }) => !loadedBytes)) return { dtype: `|V${bytes}`, bytes };
  let loadedBytes = bytes;
  for (const part of parts) loadedBytes += copies * ((part.loadedBytes ?? part.bytes) - part.bytes);
  return { dtype: `|V${loadedBytes}`, bytes, loadedBytes, reference: referenceAmong(parts) };
}

function readCompound(cursor: Cursor, { version, flags, bytes }: Prefix, depth: number): Datatype {
  const names: string[] = [];
  const fields = Array.from({ length: flags & 0xffff }, () => {
    names.push(readName(cursor, version));
    return readDatatype(cursor.skip([0, 32, 4][version] ?? widthOf(bytes)), depth);
  });
  // h5py stores a complex number as two floats, r and i.
  if (
    names.join() === "r,i" &&
    fields[0].dtype[1] === "f" &&
    fields[0].dtype === fields[1]?.dtype
  ) {
    return { dtype: `${fields[0].dtype[0]}c${bytes}`, bytes };
  }
  const type = composite(bytes, fields);
  return fields.some(({ vlen }) => vlen === "string") ? { ...type, vlen: "field" } : type;
}

/** h5py stores a Boolean as an enumeration of FALSE = 0 and TRUE = 1. */
function readEnumeration(cursor: Cursor, { version, flags }: Prefix, depth: number): Datatype {
  const base = readDatatype(cursor, depth);
  const names = Array.from({ length: flags & 0xffff }, () => readName(cursor, version));
  const members = names.map((name) => `${name}=${cursor.uint(base.bytes)}`);
  return members.toSorted().join() === "FALSE=0,TRUE=1" ? { ...base, dtype: "|b1" } : base;
}

function readArray(cursor: Cursor, { version, bytes }: Prefix, depth: number): Datatype {
  const rank = cursor.u8();
  const element = readDatatype(cursor.skip(version < 3 ? 3 + 8 * rank : 4 * rank), depth);
  return composite(bytes, [element], Math.floor(bytes / element.bytes));
}

export function readDatatype(cursor: Cursor, depth = 0): Datatype {
  const start = cursor.offset;
  const first = cursor.u8();
  const prefix = { version: first >> 4, flags: cursor.uint(3), bytes: cursor.u32() };
  const { version, flags, bytes } = prefix;
  if (bytes === 0 || version === 0) throw cursor.fault("a datatype has no size or no version");
  if (depth > MAX_NESTING) throw cursor.fault("a datatype is nested without end");
  switch (first & 15) {
    case CLASS.integer:
      cursor.skip(4);
      return numeric(flags & 8 ? "i" : "u", flags, bytes);
    case CLASS.float:
      cursor.skip(12);
      return numeric("f", flags, bytes);
    case CLASS.bitField:
      cursor.skip(4);
      return numeric("u", flags, bytes);
    case CLASS.time:
      cursor.skip(2);
      return { dtype: `|V${bytes}`, bytes };
    case CLASS.string:
      return { dtype: `|S${bytes}`, bytes };
    case CLASS.opaque:
      return { dtype: NUMPY_TAG.exec(cursor.text(flags & 255))?.[1] ?? `|V${bytes}`, bytes };
    case CLASS.compound:
      return readCompound(cursor, prefix, depth + 1);
    case CLASS.enumeration:
      return readEnumeration(cursor, prefix, depth + 1);
    case CLASS.array:
      return readArray(cursor, prefix, depth + 1);
    case CLASS.complex:
      return { dtype: `${readDatatype(cursor, depth + 1).dtype[0]}c${bytes}`, bytes };
    case CLASS.reference:
      return {
        dtype: "|O",
        bytes,
        loadedBytes: LOADED_BYTES[flags & 1 ? "region" : "object"],
        reference: "itself",
      };
    case CLASS.vlen: {
      const reference = referenceAmong([readDatatype(cursor, depth + 1)]);
      const vlen = (flags & 15) === 1 ? "string" : "sequence";
      return { dtype: "|O", bytes, vlen, loadedBytes: LOADED_BYTES[vlen], reference };
    }
    default:
      throw unsupported(cursor.file, start, `a datatype of class ${first & 15}`);
  }
}
