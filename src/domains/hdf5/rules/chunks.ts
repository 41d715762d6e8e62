/** Causes that lie in the shape and size of a dataset's chunks. */
import { shellWord } from "../../../document/quoting";
import { fix } from "../../../findings/fix";
import { formatBytes, formatRatio, plural, sentences } from "../../../report/format";
import type { Finding } from "../../../report/schema";
import type { DatasetFacts, Range } from "../answer";
import { isMismatch, likelyRead, rechunking, writtenBytes } from "../layout/causes";
import {
  CHUNK_CACHE_BYTES,
  chunkBytesOf,
  chunksFor,
  copyBlock,
  costOf,
  isReadInPlace,
  naturalAxes,
} from "../layout/cost";
import { isBuiltIn } from "../layout/filters";
import { along, formatRanges, SELECTION_PARAMETER, usualReads } from "../selection";
import raiseChunkCache from "../snippets/raise_chunk_cache.py?raw";
import rechunkInPython from "../snippets/rechunk.py?raw";
import rechunkWithRepack from "../snippets/rechunk.sh?raw";
import { formatSides } from "../tables";
import { about, datasetRule, hdf5Rule, measuredCost, named, type Context } from "./context";

const LARGEST_SENSIBLE_CACHE_BYTES = 2 ** 32;
/** h5repack copies a larger dataset in pieces of 32 MiB, and decodes the old chunks again for each. */
const LARGEST_TO_REPACK_BYTES = 2 ** 28;

function tuple(sides: readonly number[]): string {
  return `(${sides.join(", ")}${sides.length === 1 ? "," : ""})`;
}

function rechunkFix(context: Context, dataset: DatasetFacts): string {
  const { path, filters } = dataset;
  const chunks = rechunking(dataset)?.chunks;
  if (!chunks) return "";
  const isQuick =
    writtenBytes(dataset) <= LARGEST_TO_REPACK_BYTES ||
    chunks.every((side, axis) => side >= (dataset.chunks?.[axis] ?? Infinity));
  // h5repack splits its argument at commas and colons, and seldom has the plugins.
  if (isQuick && filters.every(isBuiltIn) && !/[,:]/.test(path)) {
    const layout = shellWord(`${path}:CHUNK=${chunks.join("x")}`);
    return fix(
      `Copy the file with chunks of ${formatSides(chunks)}:`,
      context.code("sh", rechunkWithRepack, { layout }),
    );
  }
  return fix(
    `Write the dataset alone to a new file with chunks of ${formatSides(chunks)}:`,
    context.python(rechunkInPython, path, {
      chunks: tuple(chunks),
      block: tuple(copyBlock(dataset, chunks)),
    }),
  );
}

/** HDF5 wants a prime number of slots, well above the number of chunks. */
function slotsFor(chunks: number): number {
  for (let slots = Math.max(10_007, 10 * chunks + 1); ; slots += 2) {
    let factor = 3;
    while (factor * factor <= slots && slots % factor !== 0) factor += 2;
    if (factor * factor > slots) return slots;
  }
}

function largerCacheFix(context: Context, dataset: DatasetFacts, ranges: readonly Range[]): string {
  const { touched, chunks } = costOf(dataset, ranges);
  if (chunks === 0 || isReadInPlace(dataset)) return "";
  if (touched > LARGEST_SENSIBLE_CACHE_BYTES || chunks > 1e6) return "";
  const megabytes = 2 ** Math.ceil(Math.log2((1.25 * touched) / 2 ** 20));
  return fix(
    "Without a rewrite: give the cache room for all that one read touches. The first read stays slow, and those near it become fast.",
    context.python(raiseChunkCache, dataset.path, {
      megabytes: String(megabytes),
      slots: String(slotsFor(chunks)),
    }),
  );
}

function storedAs({ chunks }: DatasetFacts): string {
  return chunks ? `in chunks of ${formatSides(chunks)}` : "row after row";
}

function describeCost(dataset: DatasetFacts, ranges: readonly Range[]): string {
  const { wanted, touched, chunks } = costOf(dataset, ranges);
  const where = chunks > 0 ? ` in ${plural(chunks, "chunk")}` : "";
  return `${formatRanges(ranges, dataset.shape)} wants ${formatBytes(wanted)} and touches ${formatBytes(touched)}${where}`;
}

function mismatch(context: Context, dataset: DatasetFacts, ranges: Range[]): Finding {
  const { path, shape } = dataset;
  const { wanted, touched } = costOf(dataset, ranges);
  const better = costOf({ ...dataset, chunks: chunksFor(dataset, ranges) }, ranges);
  const tried = context.tried(path, "rechunk");
  return {
    rule: "chunk-access-mismatch",
    severity: "high",
    title: `${named(path)}${formatRanges(ranges, shape)} goes through ${formatRatio(touched / wanted)} the data that it wants`,
    evidence: sentences(
      `The dataset is stored ${storedAs(dataset)}, and your selection cuts across that: ${describeCost(dataset, ranges)}.`,
      `Chunks that fit it would touch ${formatBytes(better.touched)}.`,
      measuredCost(context.workload(path, "selection"), "one read"),
      tried?.sentence,
    ),
    fix: fix(
      largerCacheFix(context, dataset, ranges),
      rechunkFix(context, dataset),
      "In the new file, reads in the old direction will be the slow ones.",
    ),
    path,
    variant: tried?.variant,
    view: "chunks",
  };
}

function fitting(context: Context, dataset: DatasetFacts, ranges: Range[]): Finding {
  const { path, shape } = dataset;
  return {
    rule: "selection-cost",
    severity: "info",
    title: `What one read of ${named(path)}${formatRanges(ranges, shape)} costs`,
    evidence: sentences(
      `The dataset is stored ${storedAs(dataset)}: ${describeCost(dataset, ranges)}.`,
      measuredCost(context.workload(path, "selection"), "one read"),
    ),
    fix: "",
    path,
    view: "chunks",
  };
}

function direction(dataset: DatasetFacts): Finding | null {
  const { path, shape } = dataset;
  const waste = (ranges: Range[]): number => {
    const { wanted, touched } = costOf(dataset, ranges);
    return touched / wanted;
  };
  const reads = usualReads(shape).toSorted((a, b) => waste(a) - waste(b));
  if (reads.length === 0 || writtenBytes(dataset) <= CHUNK_CACHE_BYTES) return null;
  const axes = naturalAxes(dataset);
  const best = axes ? along(shape, (axis) => axes[axis]) : reads[0];
  const worst = reads[reads.length - 1];
  return {
    rule: "read-direction",
    severity: "info",
    title: axes
      ? `${named(path)} is built to be read as ${formatRanges(best, shape)}`
      : `${named(path)} favours no direction of reading`,
    evidence: `It is stored ${storedAs(dataset)}: ${describeCost(dataset, best)}, and at worst ${describeCost(dataset, worst)}.`,
    fix: `To have your own way of reading judged, give it as ${SELECTION_PARAMETER}.`,
    path,
    view: "chunks",
  };
}

export const accessPattern = hdf5Rule((context) => {
  const { datasets } = context.answer;
  const selected = datasets.find(({ selection }) => selection);
  if (!selected?.selection) {
    const array = datasets.find(
      ({ shape, layout }) => usualReads(shape).length > 0 && layout !== "external",
    );
    return array ? direction(array) : null;
  }
  const judge = isMismatch(selected, selected.selection) ? mismatch : fitting;
  return judge(context, selected, selected.selection);
});

export const chunkBeyondCache = datasetRule("largeChunks", (context, dataset) => {
  const { path, selection } = dataset;
  const ranges = likelyRead(dataset);
  const tried = context.tried(path, "rechunk");
  return {
    rule: "chunk-beyond-cache",
    severity: selection ? "high" : "medium",
    title: `Reading part of ${named(path)} decodes a chunk of ${formatBytes(chunkBytesOf(dataset))} every time`,
    evidence: sentences(
      `It is stored ${storedAs(dataset)}. A filtered chunk is decoded whole, and HDF5 1.x keeps only 1 MiB of them, so each is thrown away at once: ${describeCost(dataset, ranges)}.`,
      !selection && "If you read whole chunks, nothing is lost.",
      measuredCost(context.workload(path, selection ? "selection" : "rows"), "one read"),
      tried?.sentence,
    ),
    fix: fix(largerCacheFix(context, dataset, ranges), rechunkFix(context, dataset)),
    variant: tried?.variant,
    view: "chunks",
  };
});

export const tinyChunks = datasetRule("tinyChunks", (context, dataset) => {
  const { path, storedChunks, estimated } = dataset;
  const tried = context.tried(path, "rechunk");
  return {
    rule: "tiny-chunks",
    severity: "medium",
    title: `${named(path)} is cut into ${about(storedChunks ?? 0, estimated)} chunks of ${formatBytes(chunkBytesOf(dataset))}`,
    evidence: sentences(
      "Each chunk is looked up in an index and read on its own, which costs far more than so few bytes do.",
      measuredCost(context.workload(path, "whole", "selection"), "a read"),
      tried?.sentence,
    ),
    fix: rechunkFix(context, dataset),
    variant: tried?.variant,
    view: "reads",
  };
});
