/** A 0/1 matrix that is a dataset of an HDF5 file. */
import type { Dataset, Group } from "h5wasm";
import { openHdf5, readingHdf5 } from "../../../../io/hdf5";
import { openSource, type FileRef } from "../../../../io/source";
import { formatCount, formatNames, quote } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import type { Unanswered } from "../missing-input";
import { readArrayPiece, type Cells } from "./array";
import type { Hints } from "../table";
import { describeArray } from "./axes";
import type { FileOf, GenotypeFile, ReadContext, Reader } from "../reader";

const MOST_VISITED = 2000;
const MOST_OFFERED = 12;
/** Integers, floats, and the enumeration that h5py stores booleans as. */
const NUMBER_CLASSES = [0, 1, 8];

export function datasetAt(parent: Group, path: string): Dataset | null {
  let found: unknown = parent;
  // The library throws on a path whose middle is missing, so go one step at a time.
  for (const name of path.split("/").filter(Boolean)) {
    const group = found as Group | null;
    found =
      group?.type === "Group" && group.get_type(`${group.path}/${name}`) >= 0
        ? group.get(name)
        : null;
  }
  return (found as Dataset | null)?.type === "Dataset" ? (found as Dataset) : null;
}

function isMatrix({ metadata: { shape, type } }: Dataset): boolean {
  const fits = shape?.length === 2 || (shape?.length === 3 && shape[2] <= 2);
  return fits && NUMBER_CLASSES.includes(type);
}

function matricesIn(root: Group): Dataset[] {
  const groups = [root];
  const found: Dataset[] = [];
  let visited = 0;
  for (const group of groups) {
    for (const name of group.keys()) {
      if (++visited > MOST_VISITED) return found;
      const member = group.get(name) as Group | Dataset | null;
      if (member?.type === "Group") groups.push(member as Group);
      else if (member?.type === "Dataset" && isMatrix(member as Dataset))
        found.push(member as Dataset);
    }
  }
  return found;
}

const pathOf = ({ path }: Dataset): string => path.replace(/^\/+/, "/");

export function describeHdf5Matrix(
  ref: FileRef,
  root: Group,
  hints: Hints,
): GenotypeFile | Unanswered {
  const named = hints.dataset === undefined ? null : datasetAt(root, hints.dataset);
  const matrices = named && isMatrix(named) ? [named] : matricesIn(root);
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
    return {
      message: `${ref.name}: it has ${problem}. Set dataset to the one with the genotypes: ${formatNames(matrices.map(pathOf))}.`,
      detail: {
        asks: "setting",
        title: "Which dataset has the genotypes?",
        name: "dataset",
        options,
      },
    };
  }
  const [dataset] = matrices;
  const array = describeArray(ref, dataset.shape ?? [], hints);
  if ("message" in array) return array;
  return {
    format: "hdf5-matrix",
    description: "0/1 matrix, HDF5",
    path: pathOf(dataset),
    ...array,
  };
}

export async function hdf5MatrixReader(
  file: FileOf<"hdf5-matrix">,
  context: ReadContext,
): Promise<Reader> {
  const source = openSource(file.ref);
  const root = await context.timer.spanAsync("load HDF5", () => openHdf5(source));
  const { sitesFirst } = file.layout;
  const cells = (from: number, to: number): Cells =>
    readingHdf5(source.name, `sites ${from + 1} to ${to} of ${file.path}`, () =>
      (root.get(file.path) as Dataset).slice(sitesFirst ? [[from, to]] : [[], [from, to]]),
    ) as Cells;
  return {
    read: (piece) => readArrayPiece(file, context, { byHaplotype: !sitesFirst, cells }, piece),
    close() {
      root.close();
      source.close();
    },
  };
}
