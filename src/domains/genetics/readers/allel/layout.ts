/** Finds the genotypes in a file that scikit-allel wrote: at its root, or a group a chromosome. */
import type { Dataset, Group } from "h5wasm";
import { openHdf5, readingHdf5 } from "../../../../io/hdf5";
import { openSource, type FileRef } from "../../../../io/source";
import { formatCount, quote } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import { MAX_PLOIDY, rowLayout } from "../../kernels/rows";
import type { Unanswered } from "../missing-input";
import type { Hints } from "../table";
import { datasetAt, describeHdf5Matrix } from "../matrix/hdf5";
import type { GenotypeFile, Hdf5Piece } from "../reader";
import { firstRepeated } from "../vcf/header";

const MAX_ROWS_BYTES = 2 ** 25;
const MAX_PIECE_SITES = 2 ** 16;
const MAX_GROUPS = 100_000;
const INTEGER_CLASS = 0;

export function callsOf(group: Group): Dataset | null {
  return datasetAt(group, "calldata/GT") ?? datasetAt(group, "calldata/genotype");
}

/** The datasets of `variants/` that flag a named filter as failed. */
export function failedFilters(group: Group): string[] {
  const variants = datasetAt(group, "variants/FILTER_PASS") && (group.get("variants") as Group);
  const names = variants?.keys() ?? [];
  return names.filter((name) => name.startsWith("FILTER_") && name !== "FILTER_PASS");
}

function groupsWithCalls(root: Group): Group[] {
  if (callsOf(root)) return [root];
  const names = root.keys();
  if (names.length > MAX_GROUPS) return [];
  // In chromosome order, as a VCF would have them: the jackknife's blocks follow the file.
  return names
    .toSorted((a, b) => a.localeCompare(b, "en", { numeric: true }))
    .map((name) => root.get(name) as Group | null)
    .filter((member): member is Group => member?.type === "Group" && callsOf(member) !== null);
}

function shapeOf(name: string, group: Group): { sites: number; samples: number; slots: number } {
  const calls = callsOf(group) as Dataset;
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

function samplesOf(name: string, root: Group, group: Group): string[] {
  const count = shapeOf(name, group).samples;
  const dataset = datasetAt(group, "samples") ?? datasetAt(root, "samples");
  if (!dataset) return Array.from({ length: count }, (_, index) => String(index));
  if (dataset.shape?.join() !== String(count)) {
    const cause = `it does not have a name for each of the ${formatCount(count)} samples.`;
    throw fileError(name, dataset.path, cause);
  }
  const samples = Array.from(dataset.value as ArrayLike<unknown>, String);
  const repeated = firstRepeated(samples);
  if (repeated === undefined) return samples;
  throw fileError(name, dataset.path, `two samples are named ${quote(repeated)}.`);
}

/** Pieces follow the chunks where memory allows, so that each chunk is inflated once. */
function piecesOf(name: string, group: Group): Hdf5Piece[] {
  const { sites, samples, slots } = shapeOf(name, group);
  const fitting = Math.ceil(MAX_ROWS_BYTES / rowLayout(samples, slots).rowBytes);
  const most = Math.min(MAX_PIECE_SITES, fitting);
  const chunk = callsOf(group)?.metadata.chunks?.[0] ?? 1;
  const wanted = Math.min(most, Math.max(4096, sites / 64));
  const step =
    chunk > most
      ? Math.ceil(chunk / Math.ceil(chunk / most))
      : chunk * Math.max(1, Math.floor(wanted / chunk));
  return Array.from({ length: Math.ceil(sites / step) }, (_, index) => ({
    group: group.path,
    from: index * step,
    to: Math.min(sites, (index + 1) * step),
  }));
}

function describe(ref: FileRef, root: Group, hints: Hints): GenotypeFile | Unanswered {
  const groups = hints.dataset === undefined ? groupsWithCalls(root) : [];
  if (groups.length === 0) return describeHdf5Matrix(ref, root, hints);
  const samples = samplesOf(ref.name, root, groups[0]);
  const odd = groups.find(
    (group) => samplesOf(ref.name, root, group).join("\t") !== samples.join("\t"),
  );
  if (odd)
    throw fileError(ref.name, odd.path, `its samples differ from those of ${groups[0].path}.`);

  const pieces = groups.flatMap((group) => piecesOf(ref.name, group));
  return {
    format: "hdf5",
    ref,
    description: "scikit-allel HDF5",
    samples,
    contigLengths: new Map(),
    alleleOne: datasetAt(groups[0], "variants/REF") ? "alt" : "derived",
    positions: groups.every((group) => datasetAt(group, "variants/POS")) ? "own" : null,
    pieces,
    pieceCount: pieces.length,
    splittable: true,
    notes: [],
  };
}

export async function openGenotypeHdf5(
  ref: FileRef,
  hints: Hints,
): Promise<GenotypeFile | Unanswered> {
  const source = openSource(ref);
  try {
    const root = await openHdf5(source);
    const file = readingHdf5(ref.name, null, () => describe(ref, root, hints));
    root.close();
    return file;
  } finally {
    source.close();
  }
}
