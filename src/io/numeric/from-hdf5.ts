import type { Dataset, Group } from "h5wasm";
import { formatNames, quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import { openHdf5, readingHdf5 } from "../hdf5";
import { decodeElements } from "../npy";
import type { ByteSource } from "../source";
import { tableShape, type NumericTable } from "./table";

const INTEGER_CLASS = 0;
const FLOAT_CLASS = 1;
const MAX_OBJECTS_SEARCHED = 2000;
const BAND_VALUES = 2 ** 22;

function holdsNumbers({ metadata }: Dataset): boolean {
  return metadata.type === INTEGER_CLASS || metadata.type === FLOAT_CLASS;
}

/** The file's only matrix, or failing any, its only vector. */
function onlyTable(file: string, root: Group): Dataset {
  const found: Dataset[] = [];
  const groups = [root];
  let searched = 0;
  for (const group of groups) {
    const names = group.keys();
    searched += names.length;
    if (searched > MAX_OBJECTS_SEARCHED) {
      throw fileError(file, null, "it holds many objects. Name one with the parameter dataset.");
    }
    for (const name of names) {
      const member = group.get(name) as Group | Dataset | null;
      if (member?.type === "Group") groups.push(member as Group);
      if (member?.type === "Dataset") found.push(member as Dataset);
    }
  }
  const ofRank = (rank: number): Dataset[] =>
    found.filter((dataset) => holdsNumbers(dataset) && dataset.shape?.length === rank);
  const tables = ofRank(2).length > 0 ? ofRank(2) : ofRank(1);
  if (tables.length === 1) return tables[0];
  const paths = formatNames(tables.map(({ path }) => path));
  const cause =
    tables.length === 0
      ? "it holds no dataset of numbers in one or two dimensions."
      : `it holds ${paths}. Name one with the parameter dataset.`;
  throw fileError(file, null, cause);
}

function namedTable(file: string, root: Group, path: string): Dataset {
  let found: Group | Dataset | null = root;
  for (const name of path.split("/").filter(Boolean)) {
    const group: Group | null = found?.type === "Group" ? (found as Group) : null;
    const exists: boolean = group !== null && group.get_type(`${group.path}/${name}`) >= 0;
    found = exists ? (group?.get(name) as Group | Dataset | null) : null;
  }
  if (found?.type !== "Dataset") throw fileError(file, null, `it has no dataset ${quote(path)}.`);
  if (holdsNumbers(found as Dataset)) return found as Dataset;
  throw fileError(file, found.path, "it holds something other than real numbers.");
}

function read(file: string, dataset: Dataset): NumericTable {
  const { type, size, signed, littleEndian, chunks } = dataset.metadata;
  const shape = tableShape(file, dataset.path, dataset.shape ?? []);
  const { rows, columns } = shape;
  const dtype = `${type === FLOAT_CLASS ? "float" : signed ? "int" : "uint"}${8 * size}`;
  if (size > 8) throw fileError(file, dataset.path, `it holds ${dtype}. Save it as float64.`);
  const values = new Float64Array(rows * columns);
  // In bands of whole chunks, so that the library never holds a second copy of it all.
  const chunkRows = chunks?.[0] ?? 1;
  const band = chunkRows * Math.ceil(BAND_VALUES / (chunkRows * columns));
  for (let first = 0; first < rows; first += band) {
    const part = dataset.slice([[first, Math.min(rows, first + band)]]);
    if (dtype === "float16" && part instanceof Uint8Array) {
      values.set(decodeElements({ dtype, itemBytes: size, littleEndian }, part), first * columns);
    } else if (part instanceof BigInt64Array || part instanceof BigUint64Array) {
      values.set(Float64Array.from(part as ArrayLike<bigint>, Number), first * columns);
    } else values.set(part as ArrayLike<number>, first * columns);
  }
  return { ...shape, dtype, values };
}

export async function tableFromHdf5(source: ByteSource, path?: string): Promise<NumericTable> {
  const { name } = source;
  const root = await openHdf5(source);
  try {
    return readingHdf5(name, path ?? null, () =>
      read(name, path ? namedTable(name, root, path) : onlyTable(name, root)),
    );
  } finally {
    root.close();
  }
}
