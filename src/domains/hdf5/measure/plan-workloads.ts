/** Which reads to measure: what the user typed, the usual ones, and those that show each suspect. */
import type { Answer, DatasetFacts, GroupFacts, Range, Workload } from "../answer";
import {
  isBeyondCache,
  isFindable,
  isMeasurable,
  likelyRead,
  MANY_ATTRIBUTES,
  MANY_TINY,
  TINY_BYTES,
  worstOf,
  writtenBytes,
} from "../layout/causes";
import { bytesOf } from "../layout/cost";
import { Sampler } from "../format/plan";
import { along, formatRanges, usualReads } from "../selection";
import type { Survey } from "../survey/survey";
import { affordable, readsOf, type Call } from "./calls";

export type Planned = Pick<Workload, "kind" | "path" | "pattern" | "partial"> & { calls: Call[] };

const LOOK_UPS = 100;
/** Past the cliff each one reads the whole heap, so a few are plenty. */
const HEAP_BYTES_TO_READ = 2 ** 28;
const TINY_READS = 200;
const ATTRIBUTE_READS = 200;
/** Beyond these the library would take minutes, or run out of memory. */
const MOST_ATTRIBUTES = 20_000;
const LARGEST_HEAP_BYTES = 2 ** 29;

/** How many calls that pass through these groups are affordable. */
function callsWithin(groups: readonly GroupFacts[], path: string, most: number): number {
  const heap = groups.find(
    (group) => isBeyondCache(group) && `${path}/`.startsWith(`${group.path}/`.replace("//", "/")),
  );
  if (!heap) return most;
  return heap.heapBytes > LARGEST_HEAP_BYTES
    ? 0
    : Math.min(most, Math.ceil(HEAP_BYTES_TO_READ / heap.heapBytes));
}

export function lookUps({ answer, examples, subgroups }: Survey): Planned[] {
  const planned = answer.groups
    .toSorted((a, b) => Number(b.members > 1) - Number(a.members > 1))
    .map(({ path }): Planned => {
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

export function tinyReads({ answer, examples }: Survey): Planned[] {
  const [group] = answer.groups
    .filter(({ tiny }) => tiny >= MANY_TINY)
    .toSorted((a, b) => b.tiny - a.tiny);
  if (!group) return [];
  const calls = (examples.get(group.path) ?? [])
    .filter((each) => isMeasurable(each) && !each.pointers && bytesOf(each) < TINY_BYTES)
    .slice(0, TINY_READS)
    .map(({ path, filters }): Call => ({
      op: "read",
      path,
      box: null,
      filtered: filters.length > 0,
    }));
  return [{ kind: "members", path: group.path, partial: true, calls }];
}

export function attributeReads({ attributes }: Answer): Planned[] {
  if (!attributes || attributes.count < MANY_ATTRIBUTES || attributes.count > MOST_ATTRIBUTES)
    return [];
  const { path } = attributes;
  if (!isFindable(path)) return [];
  return [
    {
      kind: "attributes",
      path,
      partial: true,
      calls: [{ op: "attributes", path, most: ATTRIBUTE_READS }],
    },
  ];
}

function reading(
  kind: Planned["kind"],
  dataset: DatasetFacts | undefined,
  ranges?: Range[],
): Planned[] {
  if (!dataset || !isMeasurable(dataset)) return [];
  const asked = ranges ?? along(dataset.shape, () => true);
  const cut = affordable(dataset, asked);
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

function rows(dataset: DatasetFacts | undefined): Planned[] {
  if (!dataset || !(dataset.shape[0] > 1)) return [];
  return reading("rows", dataset, likelyRead({ ...dataset, selection: undefined }));
}

export function planWorkloads(survey: Survey): Planned[] {
  const { answer } = survey;
  const main = mainDataset(answer);
  const suspects = (["tinyChunks", "slowFilter", "vlen"] as const).map((kind) =>
    worstOf(answer.datasets, kind),
  );
  // One read fetches all of a small dataset, whichever way it is sliced.
  const sliced = main && bytesOf(main) > TINY_BYTES ? main : undefined;
  const all = [
    ...(main?.selection ? reading("selection", main, main.selection) : []),
    ...lookUps(survey),
    ...tinyReads(survey),
    ...attributeReads(answer),
    ...[main, ...suspects].flatMap((dataset) => reading("whole", dataset)),
    ...[sliced, worstOf(answer.datasets, "largeChunks")].flatMap(rows),
    ...usualReads(sliced?.shape ?? []).flatMap((ranges) => reading("axis", sliced, ranges)),
  ];
  const isFirst = ({ path, pattern, kind }: Planned, index: number): boolean =>
    all.findIndex(
      (other) => other.path === path && (pattern ? other.pattern === pattern : other.kind === kind),
    ) === index;
  return all.filter(isFirst).flatMap((planned) => withinReach(answer, planned));
}

/** Every call passes through the groups above its object, and pays for their heaps. */
export function withinReach<Job extends { calls: Call[] }>({ groups }: Answer, job: Job): Job[] {
  const most = job.calls.length > 0 ? callsWithin(groups, job.calls[0].path, job.calls.length) : 0;
  return most > 0 ? [{ ...job, calls: job.calls.slice(0, most) }] : [];
}

export function hasCliffAbove({ groups }: Answer, path: string): boolean {
  return callsWithin(groups, path, Infinity) < Infinity;
}
