/** Finds the genotypes in a file that scikit-allel wrote: at its root, or a group a chromosome. */
import type { Dataset, Group } from "h5wasm";
import { datasetAt, groupAt } from "../../../../io/hdf5-nodes";
import type { FileRef } from "../../../../io/source";
import { formatCount } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import { MAX_PLOIDY, rowLayout } from "../../kernels/rows";
import { compareNames } from "../../populations/names";
import { numbered, refuseRepeated, type FileInfo } from "../reader";

const MAX_ROWS_BYTES = 2 ** 25;
const MAX_PIECE_SITES = 2 ** 16;
const MAX_GROUPS = 100_000;
const INTEGER_CLASS = 0;

/** Some consecutive sites of one group. */
export interface AllelPiece {
  group: string;
  from: number;
  to: number;
}

export interface AllelFile extends FileInfo {
  format: "hdf5";
  pieces: AllelPiece[];
}

export interface CallSet {
  group: Group;
  calls: Dataset;
}

export function callSetOf(group: Group | null): CallSet | null {
  const calls = group && (datasetAt(group, "calldata/GT") ?? datasetAt(group, "calldata/genotype"));
  return calls && { group, calls };
}

/** The datasets of `variants/` that flag a named filter as failed. */
export function failedFilters(group: Group): string[] {
  const variants = datasetAt(group, "variants/FILTER_PASS") && groupAt(group, "variants");
  const names = variants?.keys() ?? [];
  return names.filter((name) => name.startsWith("FILTER_") && name !== "FILTER_PASS");
}

function callSetsIn(root: Group): CallSet[] {
  const atRoot = callSetOf(root);
  if (atRoot) return [atRoot];
  const names = root.keys();
  if (names.length > MAX_GROUPS) return [];
  // In chromosome order, as a VCF would have them: the jackknife's blocks follow the file.
  return names.toSorted(compareNames).flatMap((name) => callSetOf(groupAt(root, name)) ?? []);
}

function shapeOf(
  name: string,
  { group, calls }: CallSet,
): Record<"sites" | "samples" | "slots", number> {
  const { shape, type } = calls.metadata;
  if (type !== INTEGER_CLASS || !shape || shape.length < 2 || shape.length > 3) {
    throw fileError(name, calls.path, "expected integers of shape (sites, samples, ploidy).");
  }
  const [sites, samples, slots = 1] = shape;
  if (samples === 0 || slots === 0) throw fileError(name, calls.path, "it holds no samples.");
  if (slots > MAX_PLOIDY) {
    throw fileError(name, calls.path, `its ploidy is ${slots}, and the limit is ${MAX_PLOIDY}.`);
  }
  for (const column of ["REF", "ALT", "POS", "CHROM", "FILTER_PASS", ...failedFilters(group)]) {
    const dataset = datasetAt(group, `variants/${column}`);
    if (dataset && dataset.shape?.[0] !== sites) {
      const cause = `it does not have a row for each of the ${formatCount(sites)} sites in ${calls.path}.`;
      throw fileError(name, dataset.path, cause);
    }
  }
  return { sites, samples, slots };
}

function samplesOf(name: string, root: Group, set: CallSet): string[] {
  const count = shapeOf(name, set).samples;
  const dataset = datasetAt(set.group, "samples") ?? datasetAt(root, "samples");
  if (!dataset) return numbered(count);
  if (dataset.shape?.join() !== String(count)) {
    const cause = `it does not have a name for each of the ${formatCount(count)} samples.`;
    throw fileError(name, dataset.path, cause);
  }
  const samples = Array.from(dataset.value as ArrayLike<unknown>, String);
  refuseRepeated(name, dataset.path, samples);
  return samples;
}

/** Pieces follow the chunks where memory allows, so that each chunk is inflated once. */
function piecesOf(name: string, set: CallSet): AllelPiece[] {
  const { sites, samples, slots } = shapeOf(name, set);
  const fitting = Math.ceil(MAX_ROWS_BYTES / rowLayout(samples, slots).rowBytes);
  const most = Math.min(MAX_PIECE_SITES, fitting);
  const chunk = set.calls.metadata.chunks?.[0] ?? 1;
  const wanted = Math.min(most, Math.max(4096, sites / 64));
  const step =
    chunk > most
      ? Math.ceil(chunk / Math.ceil(chunk / most))
      : chunk * Math.max(1, Math.floor(wanted / chunk));
  return Array.from({ length: Math.ceil(sites / step) }, (_, index) => ({
    group: set.group.path,
    from: index * step,
    to: Math.min(sites, (index + 1) * step),
  }));
}

/** Null if the file has no calls where scikit-allel puts them. */
export function describeAllel(ref: FileRef, root: Group): AllelFile | null {
  const sets = callSetsIn(root);
  if (sets.length === 0) return null;
  const first = sets[0].group;
  const samples = samplesOf(ref.name, root, sets[0]);
  const odd = sets.find((set) => samplesOf(ref.name, root, set).join("\t") !== samples.join("\t"));
  if (odd)
    throw fileError(ref.name, odd.group.path, `its samples differ from those of ${first.path}.`);

  const pieces = sets.flatMap((set) => piecesOf(ref.name, set));
  return {
    format: "hdf5",
    ref,
    description: "scikit-allel HDF5",
    samples,
    alleleOne: "alt",
    positions: sets.every(({ group }) => datasetAt(group, "variants/POS")) ? "own" : null,
    pieces,
    pieceCount: pieces.length,
    splittable: true,
  };
}
