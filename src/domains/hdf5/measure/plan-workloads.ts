/** Which reads to measure: what the user typed, the usual ones, and those that show each suspect. */
import type { Answer, DatasetFacts, GroupFacts, Range, Workload } from "../answer";
import { Sampler } from "../format/plan";
import {
  groupOfTiny,
  isBeyondCache,
  isFindable,
  isMeasurable,
  isTiny,
  MANY_ATTRIBUTES,
  MANY_TINY,
  TINY_BYTES,
  worstOf,
  writtenBytes,
} from "../layout/causes";
import { bytesOf, CHUNK_CACHE_BYTES } from "../cost";
import { along, formatRanges, likelyRead, usualReads, wholeOf } from "../selection";
import { majorAxis } from "../sparse";
import type { Survey } from "../survey/survey";
import { cutToLimits, MOST_BYTES, readsOf, runOf, wholeRead, type Call } from "./calls";

export type PlannedWorkload = Pick<Workload, "kind" | "path" | "pattern" | "partial"> & {
  calls: Call[];
};

const LOOK_UPS = 100;
/** Where a heap outgrows the cache, each look-up reads all of it, so a few are plenty. */
const HEAP_BYTES_TO_READ = 2 ** 28;
const TINY_READS = 200;
const ATTRIBUTE_READS = 200;
/** Beyond these the library would take minutes, or run out of memory. */
const MOST_ATTRIBUTES = 20_000;
const LARGEST_HEAP_BYTES = 2 ** 29;
/** Besides the main one: how many of the largest datasets are read whole, and how many of those in slices. */
const OTHERS = { whole: 4, sliced: 2 };
/** With less to read, a sweep over worker counts would time the messages between workers. */
const WORTH_SCALING_BYTES = 2 ** 22;

/** The group above `path` whose heap outgrows the cache, if there is one. */
export function largeHeapAbove({ groups }: Answer, path: string): GroupFacts | undefined {
  return groups.find(
    (group) => isBeyondCache(group) && `${path}/`.startsWith(`${group.path}/`.replace("//", "/")),
  );
}

export function lookUps({ answer, examples, subgroups }: Survey): PlannedWorkload[] {
  const planned = answer.groups
    .toSorted((a, b) => Number(b.members > 1) - Number(a.members > 1))
    .map(({ path }): PlannedWorkload => {
      const datasets = (examples.get(path) ?? []).map((dataset) => dataset.path);
      const [op, paths] =
        datasets.length > 0
          ? (["shape", datasets] as const)
          : (["find", subgroups.get(path) ?? []] as const);
      const calls = new Sampler(LOOK_UPS)
        .thin(paths.filter(isFindable))
        .map((each) => ({ op, path: each }));
      return { kind: "look-ups", path, partial: false, calls };
    });
  return planned.filter(({ calls }) => calls.length > 0).slice(0, 1);
}

export function tinyReads({ answer, examples }: Survey): PlannedWorkload[] {
  const group = groupOfTiny(answer);
  if (!group) return [];
  const calls = (examples.get(group.path) ?? [])
    .filter((each) => isMeasurable(each) && isTiny(each))
    .slice(0, TINY_READS)
    .map(({ path, filters }) => wholeRead(path, filters.length > 0));
  return [{ kind: "members", path: group.path, partial: true, calls }];
}

export function attributeReads({ attributes }: Answer): PlannedWorkload[] {
  if (!attributes) return [];
  const { path, count } = attributes;
  if (count < MANY_ATTRIBUTES || count > MOST_ATTRIBUTES || !isFindable(path)) return [];
  const call: Call = { op: "attributes", path, most: ATTRIBUTE_READS };
  return [{ kind: "attributes", path, partial: true, calls: [call] }];
}

function reading(
  kind: PlannedWorkload["kind"],
  dataset: DatasetFacts | undefined,
  ranges?: Range[],
): PlannedWorkload[] {
  if (!dataset || !isMeasurable(dataset)) return [];
  const asked = ranges ?? wholeOf(dataset.shape);
  const cut = cutToLimits(dataset, asked);
  if (!cut) return [];
  const partial = cut.some(({ count }, axis) => count < asked[axis].count);
  const pattern = formatRanges(asked, dataset.shape);
  return [{ kind, path: dataset.path, pattern, partial, calls: readsOf(dataset, cut) }];
}

/** The one that the user reads, or else the largest. */
function mainDataset({ datasets }: Answer): DatasetFacts | undefined {
  return (
    datasets.find(({ selection }) => selection) ??
    datasets.find((dataset) => isMeasurable(dataset) && writtenBytes(dataset) > 0)
  );
}

function rows(dataset: DatasetFacts | undefined): PlannedWorkload[] {
  if (!dataset || !(dataset.shape[0] > 1)) return [];
  return reading("rows", dataset, likelyRead({ ...dataset, selection: undefined }));
}

/** As AnnData does on disk: the offsets of the lines that are met, then all of their entries. */
function sparseReads({ sparse: matrix }: Answer): PlannedWorkload[] {
  if (!matrix?.selection || !matrix.readable || matrix.entries === 0) return [];
  const { path, shape, selection, entries, entryBytes, filters } = matrix;
  const lines = selection[majorAxis(matrix)].count;
  const asked = Math.ceil((entries * lines) / shape[majorAxis(matrix)]);
  const count = Math.min(asked, Math.floor(MOST_BYTES / entryBytes));
  const reads = [
    runOf(`${path}/indptr`, 0, Math.min(lines, count) + 1),
    ...["indices", "data"].map((name) => runOf(`${path}/${name}`, 0, count, filters.length > 0)),
  ];
  const calls: Call[] = [{ op: "reads", path, reads }];
  const pattern = formatRanges(selection, shape);
  return [{ kind: "selection", path, pattern, partial: count < asked, calls }];
}

/** The natural reads of the other large datasets, which may be slow for a reason that has no name. */
function otherReads({ datasets }: Answer, main: DatasetFacts | undefined): PlannedWorkload[] {
  const isLarge = (each: DatasetFacts): boolean =>
    writtenBytes(each) > CHUNK_CACHE_BYTES / 4 || (each.sources?.count ?? 0) > LOOK_UPS;
  const others = datasets.filter((each) => each !== main && isMeasurable(each) && isLarge(each));
  return others.slice(0, OTHERS.whole).flatMap((dataset, rank) => {
    const longest = Math.max(0, ...dataset.shape.slice(1));
    const isSliced = rank < OTHERS.sliced && longest > 1 && dataset.shape[0] > 1;
    const column = along(dataset.shape, (axis) => axis === 0);
    const slices = isSliced ? [...rows(dataset), ...reading("axis", dataset, column)] : [];
    return [...reading("whole", dataset), ...slices];
  });
}

export function planWorkloads(survey: Survey): PlannedWorkload[] {
  const { answer } = survey;
  const main = mainDataset(answer);
  const suspects = (["oversizedChunks", "tinyChunks", "slowFilter", "vlen"] as const).map((kind) =>
    worstOf(answer.datasets, kind),
  );
  // One read fetches all of a small dataset, whichever way it is sliced.
  const sliced = main && bytesOf(main) > TINY_BYTES ? main : undefined;
  const all = [
    ...(main?.selection ? reading("selection", main, main.selection) : []),
    ...sparseReads(answer),
    ...lookUps(survey),
    ...tinyReads(survey),
    ...attributeReads(answer),
    ...[main, ...suspects].flatMap((dataset) => reading("whole", dataset)),
    ...[sliced, worstOf(answer.datasets, "largeChunks")].flatMap(rows),
    ...usualReads(sliced?.shape ?? []).flatMap((ranges) => reading("axis", sliced, ranges)),
    ...otherReads(answer, main),
  ];
  const isFirst = ({ path, pattern, kind }: PlannedWorkload, index: number): boolean =>
    all.findIndex(
      (other) => other.path === path && (pattern ? other.pattern === pattern : other.kind === kind),
    ) === index;
  return all.filter(isFirst).flatMap((planned) => limitedByHeaps(answer, planned));
}

/** Every call passes through the groups above its object, and pays for their heaps. */
export function limitedByHeaps(answer: Answer, planned: PlannedWorkload): PlannedWorkload[] {
  const { calls } = planned;
  if (calls.length === 0) return [];
  const heap = largeHeapAbove(answer, calls[0].path);
  if (!heap) return [planned];
  if (heap.heapBytes > LARGEST_HEAP_BYTES) return [];
  return [{ ...planned, calls: calls.slice(0, Math.ceil(HEAP_BYTES_TO_READ / heap.heapBytes)) }];
}

/** The workload that is repeated on more workers, if one is large enough. */
export function workloadToScale(
  { datasets, groups, census }: Answer,
  plans: readonly PlannedWorkload[],
): PlannedWorkload | undefined {
  const isLarge = ({ path }: PlannedWorkload): boolean =>
    datasets.some((each) => each.path === path && writtenBytes(each) >= WORTH_SCALING_BYTES);
  return (
    plans.find(({ kind }) => kind === "selection") ??
    plans.find((plan) => plan.kind === "rows" && isLarge(plan)) ??
    plans.find(
      ({ kind }) =>
        kind === "look-ups" && (census.datasets >= MANY_TINY || groups.some(isBeyondCache)),
    )
  );
}
