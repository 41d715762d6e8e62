import type { Dataset, Group } from "h5wasm";
import { formatCount, formatNames, formatParameter, quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import { withHdf5 } from "../hdf5";
import { datasetAt, datasetsIn } from "../hdf5-nodes";
import { decodeElements } from "../npy";
import type { FileRef } from "../source";
import { requireFits, tableShape, type NumericTable, type TableOptions } from "./table";

const INTEGER_CLASS = 0;
const FLOAT_CLASS = 1;
const BAND_VALUES = 2 ** 22;
const NAME_ONE = `Name one with ${formatParameter("Dataset", "dataset")}.`;

function holdsNumbers({ metadata }: Dataset): boolean {
  return metadata.type === INTEGER_CLASS || metadata.type === FLOAT_CLASS;
}

/** The file's only matrix, or failing any, its only vector. */
function onlyTable(file: string, root: Group): Dataset {
  const { datasets, complete } = datasetsIn(root);
  if (!complete) throw fileError(file, null, `it holds many objects. ${NAME_ONE}`);
  const arrays = datasets.filter(
    (each) => holdsNumbers(each) && [1, 2].includes(each.shape?.length ?? 0),
  );
  const matrices = arrays.filter(({ shape }) => (shape?.[1] ?? 1) > 1);
  const tables = matrices.length > 0 ? matrices : arrays;
  if (tables.length === 1) return tables[0];
  const paths = formatNames(tables.map(({ path }) => path));
  const cause =
    tables.length === 0
      ? "it holds no dataset of numbers in one or two dimensions."
      : `it holds ${paths}. ${NAME_ONE}`;
  throw fileError(file, null, cause);
}

function read(file: string, dataset: Dataset): NumericTable {
  const { type, size, signed, littleEndian, chunks } = dataset.metadata;
  const shape = tableShape(file, dataset.path, dataset.shape ?? []);
  const { rows, columns } = shape;
  if (!holdsNumbers(dataset)) {
    throw fileError(file, dataset.path, "it holds something other than real numbers.");
  }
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

/** A regression is often saved as a matrix X and a vector y. */
function vectorBeside(table: Dataset, isWanted: (name: string) => boolean): Dataset | undefined {
  const { parent } = table;
  const wanted = parent.keys().filter(isWanted);
  return wanted
    .flatMap((name) => datasetAt(parent, name) ?? [])
    .find(({ path }) => path !== table.path);
}

function joined(file: string, matrix: Dataset, vector: Dataset): NumericTable {
  const [left, right] = [read(file, matrix), read(file, vector)];
  const { rows } = left;
  if (right.rows !== rows || right.columns > 1) {
    const cause = `it should have a number for each of the ${formatCount(rows)} rows of ${quote(matrix.path)}, but its shape is (${vector.shape?.join(", ")}).`;
    throw fileError(file, vector.path, cause);
  }
  const columns = left.columns + 1;
  requireFits(file, matrix.path, rows * columns);
  const values = new Float64Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    values.set(left.values.subarray(row * left.columns, (row + 1) * left.columns), row * columns);
    values[(row + 1) * columns - 1] = right.values[row];
  }
  const names = Array.from({ length: left.columns }, (_, column) => `column ${column + 1}`);
  return {
    ...left,
    columns,
    values,
    names: [...names, vector.path.split("/").at(-1) ?? ""],
    placeOf: (row, column) => (column < left.columns ? left : right).placeOf(row, column),
  };
}

export function tableFromHdf5(
  ref: FileRef,
  { dataset: path, withColumn }: TableOptions,
): Promise<NumericTable> {
  const { name } = ref;
  return withHdf5(ref, path ?? null, (root) => {
    const table = path ? datasetAt(root, path) : onlyTable(name, root);
    if (!table) throw fileError(name, null, `it has no dataset ${quote(path ?? "")}.`);
    const vector = withColumn && vectorBeside(table, withColumn);
    return vector ? joined(name, table, vector) : read(name, table);
  });
}
