/** Which fixes can be tried on a slice in memory. */
import { product } from "../../../analysis/statistics";
import { formatBytes, formatCount } from "../../../report/format";
import type { Answer, DatasetFacts, Range } from "../answer";
import { chunksFor, costOf } from "../cost";
import {
  isBeyondCache,
  isFindable,
  isMeasurable,
  LARGEST_METADATA_CACHE_BYTES,
  rechunking,
  worstOf,
} from "../layout/causes";
import { describeFilters } from "../layout/filters";
import { extentOf, formatRanges, spanOf, wholeOf } from "../selection";
import { slowReads } from "../slow-reads";
import { isAcrossLines, majorAxis, transposed } from "../sparse";
import type { Survey } from "../survey/survey";
import { formatSides } from "../tables";
import { cutToLimits, firstRead, MOST_BYTES, readsOf, type Call } from "./calls";
import {
  attributeReads,
  largeHeapAbove,
  limitedByHeaps,
  lookUps,
  tinyReads,
} from "./plan-workloads";
import type { Recipe } from "./trial";

/** A side's label and description. They hold no path, since a link may have to hide those. */
type Named = [label: string, description: string];

export interface PlannedTrial {
  recipe: Recipe;
  path: string;
  /** What both sides do, which becomes the `job` of their variants. */
  job: string;
  before: Named;
  after: Named;
}

const MOST_TRIALS = 4;
const MOST_REGION_BYTES = 2 ** 27;
const HEAP_LOOK_UPS = 2;
/** From about here, copying value by value takes milliseconds. */
const MANY_VALUES = 100_000;
const MOST_SLICES = 64;
const AS_IT_IS = "The file as it is.";

function newFormat(survey: Survey): PlannedTrial[] {
  const [planned] = lookUps(survey);
  const group = survey.answer.groups.find(({ path }) => path === planned?.path);
  if (!group || !isBeyondCache(group) || planned.calls[0].op !== "shape") return [];
  const members = (survey.examples.get(group.path) ?? []).filter(({ path }) => isFindable(path));
  const heapBytes = Math.min(group.heapBytes, LARGEST_METADATA_CACHE_BYTES);
  return limitedByHeaps(survey.answer, planned).map(({ calls }) => ({
    recipe: {
      fix: "new-format",
      group: group.path,
      heapBytes,
      members,
      calls: calls.slice(0, HEAP_LOOK_UPS),
    },
    path: group.path,
    job: `${HEAP_LOOK_UPS} look-ups of a shape`,
    before: [
      "One heap of names",
      `The control: a copy in memory of ${formatCount(members.length)} of the datasets, in an old-format group whose heap is filled to ${formatBytes(heapBytes)}.`,
    ],
    after: ["New group format", "The same datasets, with that group in the new format."],
  }));
}

/** The corner of the dataset that is copied: the selection's extent, and a few chunks for a variable to roam in. */
function corner(
  dataset: DatasetFacts,
  asked: readonly Range[],
  chunks: readonly number[],
): { region: number[]; calls: Call[] } | null {
  const cut = cutToLimits(dataset, asked)?.map((range) => ({
    ...range,
    start: range.count === 1 || range.start === null ? null : 0,
  }));
  if (!cut) return null;
  for (const room of [4, 1]) {
    const region = cut.map((range, axis) => {
      // Across a row that is stored in one run, a narrower control would be another layout.
      const stored = dataset.chunks?.[axis] ?? (axis > 0 && room > 1 ? Infinity : 0);
      const roam = range.start === null ? Math.max(room * chunks[axis], stored) : 0;
      return Math.min(dataset.shape[axis], Math.max(extentOf(range), roam));
    });
    const { wanted, touched } = costOf(dataset, wholeOf(region));
    const stored = product(
      region.map((size, axis) => Math.ceil(size / (dataset.chunks?.[axis] ?? size))),
    );
    const copied = dataset.chunks ? stored * product(dataset.chunks) * dataset.itemBytes : wanted;
    if (Math.max(touched, copied) <= MOST_REGION_BYTES)
      return { region, calls: readsOf(dataset, cut, region) };
  }
  return null;
}

function rechunk(dataset: DatasetFacts, better = rechunking(dataset)): PlannedTrial | null {
  const slice = better && !dataset.pointers && corner(dataset, better.ranges, better.chunks);
  if (!slice) return null;
  return {
    recipe: { fix: "rechunk", dataset, chunks: better.chunks, ...slice },
    path: dataset.path,
    job: `Reading ${formatRanges(better.ranges, dataset.shape)} from ${formatSides(slice.region)} values`,
    before: [
      dataset.chunks ? `Chunks of ${formatSides(dataset.chunks)}` : "Contiguous",
      "The control: that corner of the dataset, copied in memory with its own layout. A compressor is kept, or else gzip stands in for it.",
    ],
    after: [`Chunks of ${formatSides(better.chunks)}`, "The same copy, in other chunks."],
  };
}

function refilter(dataset: DatasetFacts): PlannedTrial | null {
  const { chunks, shape, filters, path } = dataset;
  const ones = shape.map(() => 1);
  const slice = chunks && corner(dataset, wholeOf(shape), ones);
  if (!slice || dataset.pointers) return null;
  return {
    recipe: { fix: "filter", dataset, chunks, ...slice },
    path,
    job: `Decoding ${formatSides(slice.region)} values`,
    before: [describeFilters(filters), "The control: the file's own chunks, held in memory."],
    after: ["Blosc lz4", "The same chunks in memory, with Blosc, lz4 and a bit shuffle."],
  };
}

function fixedStrings(dataset: DatasetFacts): PlannedTrial | null {
  const cut = dataset.vlen === "string" && cutToLimits(dataset, wholeOf(dataset.shape));
  if (!cut) return null;
  return {
    recipe: { fix: "fixed-strings", calls: readsOf(dataset, cut) },
    path: dataset.path,
    job: `Reading ${formatSides(cut.map(({ count }) => count))} strings`,
    before: ["Variable length", "The control: a copy of those strings in memory."],
    after: ["Fixed length", "The same copy, padded to the longest."],
  };
}

function valuesIn(ranges: readonly Range[]): number {
  return product(ranges.map(({ count }) => count));
}

function unstrided(dataset: DatasetFacts): PlannedTrial | null {
  const { selection, chunks, path, shape, pointers } = dataset;
  if (!selection?.some(({ count, step }) => count > 1 && step > 1)) return null;
  const span =
    chunks && valuesIn(selection) >= MANY_VALUES && cutToLimits(dataset, spanOf(selection));
  if (!span || pointers) return null;
  const cut = selection.map((range, axis) => ({
    ...range,
    count: Math.ceil(span[axis].count / range.step),
  }));
  return {
    recipe: { fix: "unstrided", read: firstRead(dataset, cut) },
    path,
    job: `Reading ${formatRanges(cut, shape)}`,
    before: ["With a step", AS_IT_IS],
    after: [
      "Without a step",
      "The same file: all that the selection spans, to be thinned in NumPy.",
    ],
  };
}

function oneByOne(dataset: DatasetFacts): PlannedTrial | null {
  const { path, shape, sources, itemBytes, pointers, selection = wholeOf(shape) } = dataset;
  const axis = selection.findIndex(({ count }) => count > 1);
  if (!sources?.interleaved || pointers || valuesIn(selection) < MANY_VALUES) return null;
  const slice = cutToLimits(dataset, selection.with(axis, { ...selection[axis], count: 1 }));
  if (!slice) return null;
  const fitting = Math.max(2, Math.floor(MOST_BYTES / 4 / (valuesIn(slice) * itemBytes)));
  const count = Math.min(selection[axis].count, fitting, MOST_SLICES);
  const cut = slice.with(axis, { ...selection[axis], count });
  return {
    recipe: { fix: "one-by-one", read: firstRead(dataset, cut) },
    path,
    job: `Reading ${formatRanges(cut, shape)}`,
    before: ["In one call", AS_IT_IS],
    after: ["A slice at a time", `The same file, with a call for each index of axis ${axis}.`],
  };
}

function transpose({ sparse: matrix }: Answer): PlannedTrial | null {
  if (!matrix?.selection || !matrix.readable || !isAcrossLines(matrix, matrix.selection))
    return null;
  const minor = 1 - majorAxis(matrix);
  const extent = extentOf(matrix.selection[minor]);
  const from = matrix.selection[minor].start ?? (matrix.shape[minor] - extent) >> 1;
  const lines = minor === 1 ? "rows" : "columns";
  return {
    recipe: { fix: "transpose", matrix, from, to: from + extent },
    path: matrix.path,
    job: `Reading ${formatRanges(matrix.selection, matrix.shape)} from the first ${lines}`,
    before: [
      matrix.format.toUpperCase(),
      `The control: the first ${lines}, up to two million entries, copied in memory.`,
    ],
    after: [transposed(matrix).format.toUpperCase(), "The same copy, in the other format."],
  };
}

function asOneDataset(survey: Survey): PlannedTrial[] {
  const asRows = "The same values, as the rows of one dataset.";
  const tables = attributeReads(survey.answer).map(({ path, calls }): PlannedTrial => ({
    recipe: { fix: "table", calls },
    path,
    job: "Listing and reading the first attributes",
    before: ["Attributes", "The control: a copy in memory of only those attributes."],
    after: ["One table", asRows],
  }));
  const stacks = tinyReads(survey)
    .filter(({ calls }) => calls.length > 0)
    .map(({ path, calls }): PlannedTrial => ({
      recipe: { fix: "stack", calls },
      path,
      job: `Reading ${calls.length} small datasets`,
      before: ["A dataset each", "The control: a copy in memory of only those datasets."],
      after: ["One array", asRows],
    }));
  return [...tables, ...stacks];
}

/** For slow reads that no named cause explains, other chunks are the one general cure. */
function forSlowReads(answer: Answer, planned: readonly PlannedTrial[]): (PlannedTrial | null)[] {
  return slowReads(answer)
    .filter(({ isAsked, dataset }) => isAsked && !dataset.sources && !rechunking(dataset))
    .filter(({ dataset }) => planned.every(({ path }) => path !== dataset.path))
    .map(({ dataset, ranges }) => rechunk(dataset, { ranges, chunks: chunksFor(dataset, ranges) }));
}

/** In the order of the findings, so that the first is the verdict's. The answer has its workloads by now. */
export function planTrials(survey: Survey): PlannedTrial[] {
  const { answer } = survey;
  const { datasets } = answer;
  const selected = datasets.find(({ selection }) => selection);
  const toRechunk = new Set([
    selected,
    ...(["oversizedChunks", "largeChunks", "tinyChunks"] as const).map((cause) =>
      worstOf(datasets, cause),
    ),
  ]);
  const tryOn = (dataset: DatasetFacts | undefined, plan: typeof refilter): PlannedTrial | null =>
    dataset && isMeasurable(dataset) ? plan(dataset) : null;
  const ofReads = [
    transpose(answer),
    tryOn(selected, unstrided),
    tryOn(
      datasets.find(({ sources }) => sources?.interleaved),
      oneByOne,
    ),
    ...Array.from(toRechunk, (dataset) => tryOn(dataset, rechunk)),
  ].filter((trial) => trial !== null);
  const others = [
    ...ofReads,
    tryOn(worstOf(datasets, "vlen"), fixedStrings),
    ...asOneDataset(survey),
    ...forSlowReads(answer, ofReads),
    tryOn(worstOf(datasets, "slowFilter"), refilter),
  ].filter((trial) => trial !== null);
  // Under a heap that outgrows the cache, each value to be copied would cost a read of that heap.
  const quick = others.filter(
    ({ path, recipe }) => !largeHeapAbove(answer, "calls" in recipe ? recipe.calls[0].path : path),
  );
  return [...newFormat(survey), ...quick].slice(0, MOST_TRIALS);
}
