/** Which fixes can be tried on a slice in memory. */
import type { DatasetFacts, Range } from "../answer";
import { isBeyondCache, isFindable, isMeasurable, rechunking, worstOf } from "../layout/causes";
import { costOf } from "../layout/cost";
import { describeFilters } from "../layout/filters";
import { extentOf, formatRanges, wholeOf } from "../selection";
import type { Survey } from "../survey/survey";
import { formatSides } from "../tables";
import { cutToLimits, readsOf } from "./calls";
import {
  attributeReads,
  largeHeapAbove,
  limitedByHeaps,
  lookUps,
  tinyReads,
} from "./plan-workloads";
import type { Rewrite } from "./trial";

/** Its labels hold no path, since a link may have to hide those. */
export interface PlannedTrial {
  rewrite: Rewrite;
  path: string;
  /** What both sides do, which becomes the `job` of their variants. */
  job: string;
  before: string;
  after: string;
  description: string;
}

const MOST_TRIALS = 4;
const MOST_REGION_BYTES = 2 ** 27;
const HEAP_LOOK_UPS = 2;

function newFormat(survey: Survey): PlannedTrial[] {
  const [planned] = lookUps(survey);
  const group = survey.answer.groups.find(({ path }) => path === planned?.path);
  if (!group || !isBeyondCache(group) || planned.calls[0].op !== "shape") return [];
  const members = (survey.examples.get(group.path) ?? []).filter(({ path }) => isFindable(path));
  return limitedByHeaps(survey.answer, planned).map(({ calls }) => ({
    rewrite: { fix: "new-format", members, calls: calls.slice(0, HEAP_LOOK_UPS) },
    path: group.path,
    job: `${HEAP_LOOK_UPS} look-ups of a shape`,
    before: "One heap of names",
    after: "New group format",
    description: `A second file, made in memory, with ${members.length} of the same datasets in new-format groups.`,
  }));
}

/** The corner of the dataset that is copied: the selection's extent, and a few chunks for a variable to roam in. */
function corner(
  dataset: DatasetFacts,
  asked: readonly Range[],
  chunks: readonly number[],
): Pick<Extract<Rewrite, { region: unknown }>, "region" | "calls"> | null {
  const cut = cutToLimits(dataset, asked)?.map((range) => ({
    ...range,
    start: range.count === 1 || range.start === null ? null : 0,
  }));
  if (!cut) return null;
  for (const room of [4, 1]) {
    const region = cut.map((range, axis) =>
      Math.min(
        dataset.shape[axis],
        Math.max(extentOf(range), range.start === null ? room * chunks[axis] : 0),
      ),
    );
    const { touched } = costOf(dataset, wholeOf(region));
    if (touched <= MOST_REGION_BYTES) return { region, calls: readsOf(dataset, cut, region) };
  }
  return null;
}

function rechunk(dataset: DatasetFacts): PlannedTrial | null {
  const better = rechunking(dataset);
  const slice = better && !dataset.pointers && corner(dataset, better.ranges, better.chunks);
  if (!slice) return null;
  return {
    rewrite: { fix: "rechunk", dataset, chunks: better.chunks, ...slice },
    path: dataset.path,
    job: `Reading ${formatRanges(better.ranges, dataset.shape)} from ${formatSides(slice.region)} values`,
    before: dataset.chunks ? `Chunks of ${formatSides(dataset.chunks)}` : "Contiguous",
    after: `Chunks of ${formatSides(better.chunks)}`,
    description:
      "That corner of the dataset, copied in memory into other chunks. A compressor is kept, or else gzip stands in for it.",
  };
}

function refilter(dataset: DatasetFacts): PlannedTrial | null {
  const { chunks, shape, filters, path } = dataset;
  const ones = shape.map(() => 1);
  const slice = chunks && corner(dataset, wholeOf(shape), ones);
  if (!slice || dataset.pointers) return null;
  return {
    rewrite: { fix: "filter", dataset, chunks, ...slice },
    path,
    job: `Decoding ${formatSides(slice.region)} values`,
    before: describeFilters(filters),
    after: "Blosc lz4",
    description: "The same chunks, compressed in memory with Blosc, lz4 and a bit shuffle.",
  };
}

function fixedStrings(dataset: DatasetFacts): PlannedTrial | null {
  const cut = dataset.vlen === "string" && cutToLimits(dataset, wholeOf(dataset.shape));
  if (!cut) return null;
  return {
    rewrite: { fix: "fixed-strings", calls: readsOf(dataset, cut) },
    path: dataset.path,
    job: `Reading ${formatSides(cut.map(({ count }) => count))} strings`,
    before: "Variable length",
    after: "Fixed length",
    description: "The same strings in memory, padded to the longest.",
  };
}

function asOneDataset(survey: Survey): PlannedTrial[] {
  const tables = attributeReads(survey.answer).map(({ path, calls }): PlannedTrial => ({
    rewrite: { fix: "table", calls },
    path,
    job: "Listing the attributes and reading some",
    before: "Attributes",
    after: "One table",
    description: "The same values in memory, as the rows of one dataset.",
  }));
  const stacks = tinyReads(survey).map(({ path, calls }): PlannedTrial => ({
    rewrite: { fix: "stack", calls },
    path,
    job: `Reading ${calls.length} small datasets`,
    before: "A dataset each",
    after: "One array",
    description: "The same values in memory, as the rows of one dataset.",
  }));
  return [...tables, ...stacks].filter(({ rewrite }) => rewrite.calls.length > 0);
}

/** In the order of the findings, so that the first is the verdict's. */
export function planTrials(survey: Survey): PlannedTrial[] {
  const { answer } = survey;
  const { datasets } = answer;
  const toRechunk = new Set([
    datasets.find(({ selection }) => selection),
    worstOf(datasets, "largeChunks"),
    worstOf(datasets, "tinyChunks"),
  ]);
  const tryOn = (dataset: DatasetFacts | undefined, plan: typeof rechunk): PlannedTrial | null =>
    dataset && isMeasurable(dataset) ? plan(dataset) : null;
  const others = [
    ...Array.from(toRechunk, (dataset) => tryOn(dataset, rechunk)),
    tryOn(worstOf(datasets, "vlen"), fixedStrings),
    ...asOneDataset(survey),
    tryOn(worstOf(datasets, "slowFilter"), refilter),
  ].filter((trial) => trial !== null);
  // Under a heap that outgrows the cache, any copy would win by its smaller heap alone.
  const fair = others.filter(({ rewrite }) => !largeHeapAbove(answer, rewrite.calls[0].path));
  return [...newFormat(survey), ...fair].slice(0, MOST_TRIALS);
}
