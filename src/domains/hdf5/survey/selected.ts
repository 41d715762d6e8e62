/** Finds what a selection names, and checks it against that shape. */
import { formatNames, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { DatasetFacts, SparseFacts } from "../answer";
import type { MetadataFile } from "../format/file";
import { listMembers } from "../format/members";
import type { StoredObject } from "../format/objects";
import { resolve } from "../format/resolve";
import { rangesOf, type Selection } from "../selection";
import { matrixAbove } from "../sparse";
import { describe } from "./describe";
import { factsOf } from "./facts";
import type { WithNeighbour } from "./neighbours";

export interface OpenFile {
  metadata: MetadataFile;
  withNeighbour: WithNeighbour;
  /** The values of some of an object's attributes. */
  attributes(path: string, names: readonly string[]): Promise<unknown[]>;
}

export type Selected = { dataset: DatasetFacts } | { sparse: SparseFacts };

const NAMES_TO_OFFER = 256;
/** AnnData's attributes, and those of its releases before 0.7. */
const MARKS = ["encoding-type", "shape", "h5sparse_format", "h5sparse_shape"];

/** The group at `path`, if it is a sparse matrix as AnnData stores one. */
export async function findSparse(file: OpenFile, path: string): Promise<SparseFacts | undefined> {
  const parts: DatasetFacts[] = [];
  for (const name of ["data", "indices", "indptr"]) {
    const result = await resolve(file.metadata, `${path}/${name}`);
    if (!("found" in result) || result.found.kind !== "dataset") return undefined;
    parts.push(factsOf(name, result.found));
  }
  if (file.metadata.superblock.unclosed || parts.some(({ shape }) => shape.length !== 1))
    return undefined;
  const [encoding, sizes, oldEncoding, oldSizes] = await file.attributes(path, MARKS);
  const format = (["csr", "csc"] as const).find(
    (name) => encoding === `${name}_matrix` || oldEncoding === name,
  );
  const shape = Array.from(Object(sizes ?? oldSizes), Number);
  const [data, indices, indptr] = parts;
  const isSound =
    shape.length === 2 &&
    shape.every((size) => Number.isSafeInteger(size) && size > 0) &&
    indptr.shape[0] === shape[format === "csr" ? 0 : 1] + 1 &&
    indices.shape[0] === data.shape[0];
  if (!format || !isSound) return undefined;
  return {
    path,
    format,
    shape,
    entries: data.shape[0],
    entryBytes: data.itemBytes + indices.itemBytes,
    filters: data.filters,
    readable:
      parts.every(({ missingFilter, pointers }) => !missingFilter && !pointers) &&
      [indices, indptr].every(({ dtype }) => /^<[iu][48]$/.test(dtype)),
  };
}

async function contentsOf(file: MetadataFile, object: StoredObject): Promise<string> {
  if (object.kind !== "group") return "";
  const { names, total } = await file.run(listMembers(file.superblock, object, NAMES_TO_OFFER));
  if (total === 0) return " Its group is empty.";
  return names.length < total
    ? ` Its group has names such as ${formatNames(names.slice(0, 3))}.`
    : ` Its group has ${formatNames(names)}.`;
}

/** A selection without a path applies to `chosen`; with two indices, to the sparse matrix that this is part of. */
export async function findSelected(
  file: OpenFile,
  { path: typed, terms }: Selection,
  chosen: string,
  indexNodes: number,
): Promise<Selected> {
  const { metadata, withNeighbour } = file;
  const path = typed ?? chosen;
  const matrix = typed ?? (terms.length === 2 ? matrixAbove(chosen) : undefined) ?? chosen;
  const sparse = await findSparse(file, matrix);
  if (sparse) return { sparse: { ...sparse, selection: rangesOf(terms, sparse.shape) } };

  const refuse = (cause: string): Error => fileError(metadata.superblock.name, quote(path), cause);
  const result = await resolve(metadata, path);
  if ("failure" in result) {
    if (result.failure === "missing") {
      const others = await contentsOf(metadata, result.within);
      throw refuse(`the selection names ${quote(result.name)}, which is not there.${others}`);
    }
    throw refuse(
      result.failure === "cycle"
        ? "the soft links on this path go round in a circle."
        : "this path leads into another file. Open that file instead.",
    );
  }
  const { found } = result;
  if (found.kind !== "dataset")
    throw refuse(`this is a ${found.kind}, and a selection needs a dataset or a sparse matrix.`);
  const { facts } = await describe(metadata, path, found, indexNodes, withNeighbour);
  if (facts.missingFilter) {
    throw refuse(
      `it needs ${facts.missingFilter}, which whyslow cannot decode, so its values cannot be read.`,
    );
  }
  return { dataset: { ...facts, selection: rangesOf(terms, facts.shape) } };
}
