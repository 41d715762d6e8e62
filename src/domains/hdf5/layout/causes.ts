/** When a layout counts as a cause. The survey, the trials and the rules all ask here. */
import { product } from "../../../analysis/statistics";
import type { Answer, DatasetFacts, GroupFacts, Range } from "../answer";
import { likelyRead, wholeOf } from "../selection";
import {
  bytesOf,
  CHUNK_CACHE_BYTES,
  chunkBytesOf,
  chunksFor,
  costOf,
  cutsAcross,
  isReadInPlace,
  resizedChunks,
  WASTEFUL,
} from "../cost";
import { FILTER } from "./filters";

/** The library's metadata cache stops growing here, and cannot be set above the second. */
export const METADATA_CACHE_BYTES = 2 ** 25;
export const LARGEST_METADATA_CACHE_BYTES = 2 ** 27;
export const BLOCK_BYTES = 2 ** 16;
export const TINY_BYTES = 4096;
export const MANY_TINY = 2000;
export const MANY_ATTRIBUTES = 1000;
const MANY_VLEN = 10_000;
/** Decoding this much takes milliseconds; only copying it takes far less. */
const WASTED_BYTES = { filtered: 2 ** 22, plain: 2 ** 25 };
/** From what size each slow filter costs enough to look into. */
const SLOW_FROM_BYTES = { [FILTER.bzip2]: 1e6, [FILTER.gzip]: 2 ** 24, [FILTER.szip]: 2 ** 24 };

export function isBeyondCache({ heapBytes }: GroupFacts): boolean {
  return heapBytes >= METADATA_CACHE_BYTES;
}

export function isNearCache(group: GroupFacts): boolean {
  return !isBeyondCache(group) && 2 * group.heapBytes >= METADATA_CACHE_BYTES;
}

/** Strings count by their pointers. References and sequences could not be stacked. */
export function isTiny(dataset: DatasetFacts): boolean {
  return bytesOf(dataset) < TINY_BYTES && (!dataset.pointers || dataset.vlen === "string");
}

/** The group with the most tiny datasets, if they are many. */
export function groupOfTiny({ groups }: Answer): GroupFacts | undefined {
  return groups.filter(({ tiny }) => tiny >= MANY_TINY).toSorted((a, b) => b.tiny - a.tiny)[0];
}

/** The size of what has been written, once decoded. */
export function writtenBytes(dataset: DatasetFacts): number {
  const { storedChunks, storedBytes } = dataset;
  if (storedChunks === null) return dataset.sources ? bytesOf(dataset) : storedBytes;
  return Math.min(bytesOf(dataset), storedChunks * chunkBytesOf(dataset));
}

export type Cause = keyof Answer["alike"];

export function byCause<Value>(make: (cause: Cause) => Value): Record<Cause, Value> {
  return {
    oversizedChunks: make("oversizedChunks"),
    largeChunks: make("largeChunks"),
    tinyChunks: make("tinyChunks"),
    slowFilter: make("slowFilter"),
    vlen: make("vlen"),
    missingFilter: make("missingFilter"),
  };
}

export const CAUSES = Object.values(byCause((cause) => cause));

/** The size of the stored chunks, once decoded, with all that lies outside the dataset. */
export function decodedBytes(dataset: DatasetFacts): number {
  return (dataset.storedChunks ?? 0) * chunkBytesOf(dataset);
}

/** Chunks that are mostly outside the dataset, as where it was expected to grow much larger. */
function overhangs(dataset: DatasetFacts): boolean {
  const { shape, chunks, filters } = dataset;
  if (!chunks || isReadInPlace(dataset) || shape.includes(0)) return false;
  const inside = product(shape.map((size, axis) => Math.min(1, size / chunks[axis])));
  const least = WASTED_BYTES[filters.length > 0 ? "filtered" : "plain"];
  return WASTEFUL * inside <= 1 && decodedBytes(dataset) >= least;
}

export const HAS: Record<Cause, (dataset: DatasetFacts) => boolean> = {
  oversizedChunks: overhangs,
  largeChunks: (dataset) =>
    !overhangs(dataset) &&
    dataset.filters.length > 0 &&
    chunkBytesOf(dataset) > CHUNK_CACHE_BYTES &&
    writtenBytes(dataset) > CHUNK_CACHE_BYTES &&
    isReadInParts(dataset),
  tinyChunks: (dataset) =>
    (dataset.storedChunks ?? 0) >= MANY_TINY && chunkBytesOf(dataset) < TINY_BYTES,
  slowFilter: (dataset) =>
    !dataset.vlen &&
    dataset.layout === "chunked" &&
    dataset.filters.some((id) => writtenBytes(dataset) >= SLOW_FROM_BYTES[id]),
  vlen: (dataset) =>
    dataset.vlen !== undefined &&
    !dataset.sources &&
    writtenBytes(dataset) >= MANY_VLEN * dataset.itemBytes,
  missingFilter: ({ missingFilter }) => missingFilter !== undefined,
};

/** The one that the user reads, or else the largest; for filters, bzip2 before the milder ones. */
export function worstOf(datasets: readonly DatasetFacts[], cause: Cause): DatasetFacts | undefined {
  // A cause that shows through a virtual dataset is better cured in its source.
  const rank = ({ selection, filters, sources }: DatasetFacts): number =>
    (cause === "slowFilter" && filters.includes(FILTER.bzip2) ? 4 : 0) +
    (selection ? 2 : 0) +
    (sources ? 0 : 1);
  return datasets
    .filter(HAS[cause])
    .toSorted((a, b) => rank(b) - rank(a) || sizeFor(cause, b) - sizeFor(cause, a))[0];
}

/** How much a cause weighs in a dataset. */
export function sizeFor(cause: Cause, dataset: DatasetFacts): number {
  return cause === "oversizedChunks" ? decodedBytes(dataset) : writtenBytes(dataset);
}

/** Whether its layout is known. That of a virtual dataset is its sources'. */
export function isJudged({ layout, sources }: DatasetFacts): boolean {
  return layout !== "virtual" || sources?.judged === true;
}

export function isMismatch(dataset: DatasetFacts, ranges: readonly Range[]): boolean {
  return isJudged(dataset) && writtenBytes(dataset) > 0 && cutsAcross(dataset, ranges);
}

function isReadInParts(dataset: DatasetFacts): boolean {
  const { wanted, touched } = costOf(dataset, likelyRead(dataset));
  return 2 * wanted <= Math.min(touched, bytesOf(dataset));
}

/** The chunks that would cure a dataset, and the read that shows it. Null if its own will do. */
export function rechunking(dataset: DatasetFacts): { chunks: number[]; ranges: Range[] } | null {
  const { selection, shape } = dataset;
  const ranges = likelyRead(dataset);
  if ((selection && isMismatch(dataset, selection)) || HAS.largeChunks(dataset)) {
    return { chunks: chunksFor(dataset, ranges), ranges };
  }
  if (!HAS.tinyChunks(dataset) && !HAS.oversizedChunks(dataset)) return null;
  return { chunks: resizedChunks(dataset), ranges: wholeOf(shape) };
}

/** A name that was not UTF-8 has lost its bytes, so the library would not find it. */
export function isFindable(path: string): boolean {
  return !path.includes("\ufffd");
}

/** Whether the library can read its values without leaving the file. */
export function isMeasurable(dataset: DatasetFacts): boolean {
  return (
    (dataset.sources?.readable ?? !["virtual", "external"].includes(dataset.layout)) &&
    product(dataset.shape) > 0 &&
    !HAS.missingFilter(dataset) &&
    isFindable(dataset.path)
  );
}

/** The blocks that a listing would touch if all metadata lay together. */
export function fewestBlocks({ metadataBytes }: Answer["census"]): number {
  return Math.max(1, Math.ceil(metadataBytes / BLOCK_BYTES));
}

export function isScattered(census: Answer["census"]): boolean {
  return census.headerBlocks >= Math.max(200, WASTEFUL * fewestBlocks(census));
}
