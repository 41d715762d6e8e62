/** Groups and datasets, as their headers describe them. */
import { product } from "../../../analysis/statistics";
import { readTreeHeader } from "./btree-new";
import { corrupt, NOWHERE, type Cursor } from "./cursor";
import { readDatatype, type Datatype } from "./datatype";
import { findMessage, MESSAGE, readHeader, type Header } from "./header";
import { readFilters, readLayout, readShape, type Filter, type Layout } from "./layout";
import { readLink, type Link } from "./link";
import type { Reader } from "./reader";
import { bodyOf } from "./shared-message";

interface Common {
  address: number;
  references: number;
  attributes: number;
  headerBytes: number;
}

/** How a group keeps its members. Only the old format has the one heap that must be loaded whole. */
export type MemberStore =
  | { format: "old"; tree: number; names: number; heapBytes: number }
  | { format: "dense"; tree: number; heap: number; count: number }
  | { format: "compact"; links: Link[] };

export interface Group extends Common {
  kind: "group";
  store: MemberStore;
}

export interface Dataset extends Common {
  kind: "dataset";
  shape: number[] | null;
  type: Datatype;
  layout: Layout;
  filters: readonly Filter[];
}

export type StoredObject = Group | Dataset | (Common & { kind: "datatype" });

const NO_FILTERS: readonly Filter[] = [];

function readOldStore(reader: Reader, body: Cursor): MemberStore {
  const { addressBytes, lengthBytes, size } = reader.file;
  const tree = body.pointer();
  const heap = reader.at(body.pointer(), 8 + 2 * lengthBytes + addressBytes, "a heap of names");
  const heapBytes = heap.expect("HEAP").skip(4).length();
  const names = heap.skip(lengthBytes).pointer();
  if (names + heapBytes > size) throw heap.fault("a heap of names is larger than the file");
  return { format: "old", tree, names, heapBytes };
}

function readStore(reader: Reader, header: Header): MemberStore | null {
  const table = findMessage(header, MESSAGE.symbolTable);
  if (table) return readOldStore(reader, table.body);
  const info = findMessage(header, MESSAGE.linkInfo)?.body;
  if (!info) return null;
  const heap = info.skip(info.skip(1).u8() & 1 ? 8 : 0).address();
  if (heap === NOWHERE) {
    const messages = header.messages.filter(({ type }) => type === MESSAGE.link);
    return { format: "compact", links: messages.map(({ body }) => readLink(body)) };
  }
  const tree = info.pointer();
  return { format: "dense", tree, heap, count: readTreeHeader(reader, tree).records };
}

function countAttributes(reader: Reader, header: Header): number {
  const info = findMessage(header, MESSAGE.attributeInfo)?.body;
  if (!info || info.skip(info.skip(1).u8() & 1 ? 2 : 0).address() === NOWHERE) {
    return header.attributes;
  }
  return readTreeHeader(reader, info.pointer()).records;
}

export function valueBytesOf(shape: Dataset["shape"], type: Datatype): number {
  return shape ? product(shape) * type.bytes : 0;
}

export function readObject(reader: Reader, address: number): StoredObject {
  const header = readHeader(reader, address);
  const { references, bytes: headerBytes } = header;
  const attributes = countAttributes(reader, header);
  const store = readStore(reader, header);
  if (store) return { kind: "group", address, references, attributes, headerBytes, store };

  const datatype = findMessage(header, MESSAGE.datatype);
  const dataspace = findMessage(header, MESSAGE.dataspace);
  const storage = findMessage(header, MESSAGE.layout);
  if (datatype && !dataspace && !storage) {
    return { kind: "datatype", address, references, attributes, headerBytes };
  }
  if (!datatype || !dataspace || !storage) {
    throw corrupt(reader.file, address, "this object is neither a group nor a dataset");
  }
  const shape = readShape(bodyOf(reader, dataspace));
  const type = readDatatype(bodyOf(reader, datatype));
  const valueBytes = valueBytesOf(shape, type);
  if (!(valueBytes <= 2 ** 64)) throw corrupt(reader.file, address, "a dataset has an absurd size");
  const layout: Layout = findMessage(header, MESSAGE.externalStorage)
    ? { kind: "external", address: NOWHERE, bytes: valueBytes }
    : readLayout(storage.body, valueBytes);
  if (layout.kind === "chunked" && layout.chunks.length !== shape?.length) {
    throw corrupt(reader.file, address, "a dataset and its chunks differ in rank");
  }
  const pipeline = findMessage(header, MESSAGE.filters);
  const filters = pipeline ? readFilters(bodyOf(reader, pipeline)) : NO_FILTERS;
  return {
    kind: "dataset",
    address,
    references,
    attributes,
    headerBytes,
    shape,
    type,
    layout,
    filters,
  };
}
