/** Causes that lie in the shape and size of a dataset's chunks. */
import { fix } from "../../../findings/fix";
import { formatBytes, formatRatio, plural, sentences } from "../../../report/format";
import type { Finding } from "../../../report/schema";
import type { DatasetFacts, Range } from "../answer";
import {
  CHUNK_CACHE_BYTES,
  chunkBytesOf,
  chunksFor,
  costOf,
  HDF5_2_CHUNK_CACHE_BYTES,
  isReadInPlace,
  naturalAxes,
  wasteOf,
} from "../cost";
import { decodedBytes, isJudged, isMismatch, writtenBytes } from "../layout/causes";
import { along, formatRanges, likelyRead, SELECTION_PARAMETER, usualReads } from "../selection";
import { slowReads } from "../slow-reads";
import { formatSides } from "../tables";
import { largerCacheFix, rechunkFix } from "./chunk-fixes";
import { about, datasetRule, measuredCost, named, type Context, type Hdf5Rule } from "./context";
import { againstYardstick } from "./reads";

function storedAs({ chunks, layout }: DatasetFacts): string {
  const where = layout === "virtual" ? "in its sources, " : "";
  return where + (chunks ? `in chunks of ${formatSides(chunks)}` : "row after row");
}

/** HDF5 2 keeps 8 MiB of each dataset's chunks, where 1.x keeps 1 MiB. */
function inVersion2(dataset: DatasetFacts, ranges: readonly Range[]): string | false {
  const { chunks } = costOf(dataset, ranges);
  if (chunks === 0 || chunks * chunkBytesOf(dataset) > HDF5_2_CHUNK_CACHE_BYTES) return false;
  const kept = isReadInPlace(dataset) ? "reads such chunks whole and keeps" : "keeps";
  return `HDF5 2 ${kept} 8 MiB of chunks, so there a loop is slow only if it jumps between more than that, or opens the dataset anew for each read.`;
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
      inVersion2(dataset, ranges),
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

function direction(context: Context, dataset: DatasetFacts): Finding | null {
  const { path, shape } = dataset;
  const waste = (ranges: Range[]): number => wasteOf(dataset, ranges);
  const reads = usualReads(shape).toSorted((a, b) => waste(a) - waste(b));
  if (reads.length === 0 || writtenBytes(dataset) <= CHUNK_CACHE_BYTES) return null;
  const axes = naturalAxes(dataset);
  const best = axes ? along(shape, (axis) => axes[axis]) : reads[0];
  const worst = reads[reads.length - 1];
  const slow = slowReads(context.answer).find((read) => read.dataset === dataset && !read.isAsked);
  return {
    rule: "read-direction",
    severity: "info",
    title: axes
      ? `${named(path)} is built to be read as ${formatRanges(best, shape)}`
      : `${named(path)} favours no direction of reading`,
    evidence: sentences(
      `It is stored ${storedAs(dataset)}: ${describeCost(dataset, best)}, and at worst ${describeCost(dataset, worst)}.`,
      slow && againstYardstick(slow),
    ),
    fix: `To have your own way of reading judged, give it as ${SELECTION_PARAMETER}.`,
    path,
    view: "chunks",
  };
}

export const accessPattern: Hdf5Rule = (context) => {
  const { datasets, sparse } = context.answer;
  if (sparse?.selection) return null;
  const selected = datasets.find(({ selection }) => selection);
  if (!selected?.selection) {
    const array = datasets.find(
      (each) => usualReads(each.shape).length > 0 && each.layout !== "external" && isJudged(each),
    );
    return array ? direction(context, array) : null;
  }
  if (!isJudged(selected)) return null;
  const judge = isMismatch(selected, selected.selection) ? mismatch : fitting;
  return judge(context, selected, selected.selection);
};

export const oversizedChunks = datasetRule("oversizedChunks", (context, dataset) => {
  const { path, shape, filters } = dataset;
  const tried = context.tried(path, "rechunk");
  return {
    rule: "oversized-chunks",
    severity: "medium",
    title: `Reading the ${formatBytes(writtenBytes(dataset))} of ${named(path)} ${filters.length > 0 ? "decodes" : "loads"} ${formatBytes(decodedBytes(dataset))}`,
    evidence: sentences(
      `Its shape is ${formatSides(shape)}, and it is stored ${storedAs(dataset)}, which reach far past its edge. A chunk is read whole, padding and all.`,
      measuredCost(context.workload(path, "whole", "selection"), "a read"),
      tried?.sentence,
    ),
    fix: fix(rechunkFix(context, dataset), "A dataset that can grow still can."),
    variant: tried?.variant,
    view: "chunks",
  };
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
      inVersion2(dataset, ranges),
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
      dataset.sources && "It is a virtual dataset, and these are the chunks of its sources.",
      "Each chunk is looked up in an index and read on its own, which costs far more than so few bytes do.",
      measuredCost(context.workload(path, "whole", "selection"), "a read"),
      tried?.sentence,
    ),
    fix: rechunkFix(context, dataset),
    variant: tried?.variant,
    view: "reads",
  };
});
