/** NumPy's .npy format, versions 1 to 3: a Python dictionary as text, then the raw elements. */
import { formatBytes, quote } from "../report/format";
import { fileError } from "../report/input-error";
import { readUint16, readUint32, startsWith } from "./bytes";

const MAGIC = [0x93, 0x4e, 0x55, 0x4d, 0x50, 0x59];

/** Enough of a file's start to hold the header of any array of plain numbers. */
export const NPY_HEAD_BYTES = 65_536;

type Getter = (view: DataView, at: number, littleEndian: boolean) => number;

function fromHalf(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, bits & 1023];
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
}

const GETTERS = {
  float64: (view, at, little) => view.getFloat64(at, little),
  float32: (view, at, little) => view.getFloat32(at, little),
  float16: (view, at, little) => fromHalf(view.getUint16(at, little)),
  int64: (view, at, little) => Number(view.getBigInt64(at, little)),
  int32: (view, at, little) => view.getInt32(at, little),
  int16: (view, at, little) => view.getInt16(at, little),
  int8: (view, at) => view.getInt8(at),
  uint64: (view, at, little) => Number(view.getBigUint64(at, little)),
  uint32: (view, at, little) => view.getUint32(at, little),
  uint16: (view, at, little) => view.getUint16(at, little),
  uint8: (view, at) => view.getUint8(at),
  bool: (view, at) => view.getUint8(at),
} satisfies Record<string, Getter>;

type Dtype = keyof typeof GETTERS;

const isDtype = (name: string): name is Dtype => Object.hasOwn(GETTERS, name);

export interface NpyHeader {
  dtype: Dtype;
  itemBytes: number;
  littleEndian: boolean;
  shape: number[];
  /** C: the last index changes fastest. F: the first does. */
  order: "C" | "F";
  dataOffset: number;
  dataBytes: number;
}

const KINDS: Record<string, string> = { f: "float", i: "int", u: "uint" };
const OTHER_KINDS: Record<string, string> = {
  c: "complex numbers",
  O: "pickled Python objects",
  U: "text",
  S: "text",
  M: "dates",
  "[": "records",
};

export function isNpy(head: Uint8Array): boolean {
  return startsWith(head, MAGIC);
}

/** `head` is the start of the content. Give its whole `size`, where known, to catch a cut file. */
export function readNpyHeader(file: string, head: Uint8Array, size = Infinity): NpyHeader {
  const fault = (cause: string): Error => fileError(file, "header", cause);
  if (!isNpy(head)) throw fault("this is not a .npy file.");
  if (head[6] > 3) throw fault(`this is version ${head[6]} of .npy, and whyslow reads 1 to 3.`);
  const [start, length] = head[6] === 1 ? [10, readUint16(head, 8)] : [12, readUint32(head, 8)];
  const dataOffset = start + length;
  if (head.length < dataOffset) throw fault("the file is truncated or corrupt.");

  const text = new TextDecoder().decode(head.subarray(start, Math.min(dataOffset, NPY_HEAD_BYTES)));
  const descr = /['"]descr['"]:\s*(?:['"]([<>|=]?)(\w)(\d*)|(\[))/.exec(text);
  const order = /['"]fortran_order['"]:\s*(True|False)/.exec(text);
  const lengths = /['"]shape['"]:\s*\(([\d\s,L]*)\)/.exec(text);
  if (!descr || !order || !lengths) throw fault("the file is corrupt: it describes no array.");

  const [kind, itemBytes] = [descr[2] ?? descr[4], Number(descr[3])];
  const dtype = kind === "b" && itemBytes === 1 ? "bool" : `${KINDS[kind]}${8 * itemBytes}`;
  if (!isDtype(dtype)) {
    const held = OTHER_KINDS[kind] ?? `elements of type ${quote(kind + descr[3])}`;
    throw fault(`the array holds ${held}. Save an array of real numbers, such as float64.`);
  }
  const shape = (lengths[1].match(/\d+/g) ?? []).map(Number);
  const dataBytes = shape.reduce((product, each) => product * each, itemBytes);
  const header: NpyHeader = {
    dtype,
    itemBytes,
    littleEndian: descr[1] !== ">",
    shape,
    order: order[1] === "True" ? "F" : "C",
    dataOffset,
    dataBytes,
  };
  requireNpyData(file, header, size - dataOffset);
  return header;
}

export function requireNpyData(file: string, header: NpyHeader, presentBytes: number): void {
  if (presentBytes >= header.dataBytes) return;
  const cause = `the file is truncated: an array of shape (${header.shape.join(", ")}) needs ${formatBytes(header.dataBytes)}, and it has ${formatBytes(presentBytes)}.`;
  throw fileError(file, null, cause);
}

/** Any whole number of elements from the data, in the file's order. It may share `bytes`. */
export function decodeElements(
  { dtype, itemBytes, littleEndian }: Pick<NpyHeader, "dtype" | "itemBytes" | "littleEndian">,
  bytes: Uint8Array,
): Float64Array {
  const { buffer, byteOffset } = bytes;
  const count = Math.floor(bytes.length / itemBytes);
  if (littleEndian && byteOffset % itemBytes === 0) {
    if (dtype === "float64") return new Float64Array(buffer, byteOffset, count);
    if (dtype === "float32") return new Float64Array(new Float32Array(buffer, byteOffset, count));
  }
  const view = new DataView(buffer, byteOffset, bytes.length);
  const get: Getter = GETTERS[dtype];
  const values = new Float64Array(count);
  for (let index = 0; index < count; index++) {
    values[index] = get(view, index * itemBytes, littleEndian);
  }
  return values;
}
