/** A 0/1 matrix that is a dataset of an HDF5 file. */
import type { Dataset, Group } from "h5wasm";
import { readingHdf5 } from "../../../../io/hdf5";
import { datasetAt, datasetsIn } from "../../../../io/hdf5-nodes";
import type { FileRef } from "../../../../io/source";
import { formatCount, formatNames, quote } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import { isMatrixShape } from "../../detect";
import { formatOption } from "../../options";
import { describeArray, readArrayPiece, type ArrayFile, type Cells } from "../matrix/array";
import { MissingInputError } from "../missing-input";
import type { Hints, ReadContext, Reader } from "../reader";

const MOST_OFFERED = 12;
/** Integers, floats, and the enumeration that h5py stores booleans as. */
const NUMBER_CLASSES = [0, 1, 8];

export interface Hdf5MatrixFile extends ArrayFile {
  format: "hdf5-matrix";
  path: string;
}

function isMatrix({ metadata: { shape, type } }: Dataset): boolean {
  return isMatrixShape(shape ?? []) && NUMBER_CLASSES.includes(type);
}

const pathOf = ({ path }: Dataset): string => path.replace(/^\/+/, "/");

export function describeHdf5Matrix(ref: FileRef, root: Group, hints: Hints): Hdf5MatrixFile {
  const named = hints.dataset === undefined ? null : datasetAt(root, hints.dataset);
  const matrices = named && isMatrix(named) ? [named] : datasetsIn(root).datasets.filter(isMatrix);
  if (matrices.length === 0) {
    const cause =
      "this HDF5 file holds no genotypes: it has neither scikit-allel's calldata/GT nor a matrix of numbers.";
    throw fileError(ref.name, null, cause);
  }
  if (matrices.length > 1 || (hints.dataset !== undefined && matrices[0] !== named)) {
    const problem =
      hints.dataset === undefined ? "several matrices" : `no matrix ${quote(hints.dataset)}`;
    const options = matrices
      .slice(0, MOST_OFFERED)
      .map((each): [string, string] => [
        pathOf(each),
        `${pathOf(each)} (${each.shape?.map(formatCount).join(" × ")})`,
      ]);
    const message = `${ref.name}: it has ${problem}. Set ${formatOption("dataset")} to the one with the genotypes: ${formatNames(matrices.map(pathOf))}.`;
    const title = "Which dataset has the genotypes?";
    throw new MissingInputError(message, { asks: "setting", title, name: "dataset", options });
  }
  const [dataset] = matrices;
  const array = describeArray(ref, dataset.shape ?? [], hints);
  return {
    format: "hdf5-matrix",
    description: "0/1 matrix, HDF5",
    path: pathOf(dataset),
    ...array,
  };
}

export function readMatrix(
  root: Group,
  file: Hdf5MatrixFile,
  context: ReadContext,
): Reader["read"] {
  const { ref, sitesFirst } = file;
  const cells = (from: number, to: number): Cells =>
    readingHdf5(ref.name, `sites ${from + 1} to ${to} of ${file.path}`, () =>
      datasetAt(root, file.path)?.slice(sitesFirst ? [[from, to]] : [[], [from, to]]),
    ) as Cells;
  return (piece) => readArrayPiece(file, context, { byHaplotype: !sitesFirst, cells }, piece);
}
