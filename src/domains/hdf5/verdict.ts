/** What the verdict says of a file in which no finding is above `info`. */
import type { Wording } from "../../analysis/verdict";
import { formatBytes, formatCount, formatRatio, plural, sentences } from "../../report/format";
import type { Answer, DatasetFacts, Range } from "./answer";
import { costOf, WASTEFUL, wasteOf } from "./cost";
import { isJudged, isMeasurable, isMismatch } from "./layout/causes";
import { formatRanges, SELECTION_PARAMETER, usualReads } from "./selection";
import { slowReads } from "./slow-reads";
import { isAcrossLines, linesOf, sparseCost } from "./sparse";
import { shortPath } from "./tables";

interface Directions {
  path: string;
  /** As in h5py, without the path. */
  patterns: [fast: string, slow: string];
  contrast: string;
}

function contrasted(
  { path, shape }: Pick<DatasetFacts, "path" | "shape">,
  reads: [fast: Range[], slow: Range[]],
  cost: (ranges: Range[]) => { wanted: number; touched: number },
): Directions {
  const [fast, slow] = reads.map((ranges) => formatRanges(ranges, shape));
  const [little, much] = reads.map((ranges) => {
    const { wanted, touched } = cost(ranges);
    return `touches ${formatBytes(touched)} for ${formatBytes(wanted)}`;
  });
  return { path, patterns: [fast, slow], contrast: `${fast} ${little}, but ${slow} ${much}.` };
}

function byLayout(dataset: DatasetFacts): Directions | undefined {
  if (!isJudged(dataset) || dataset.layout === "external") return undefined;
  const waste = (ranges: Range[]): number => wasteOf(dataset, ranges);
  const reads = usualReads(dataset.shape).toSorted((a, b) => waste(a) - waste(b));
  const [fast, slow] = [reads[0], reads.findLast((ranges) => isMismatch(dataset, ranges))];
  if (!slow || waste(slow) < WASTEFUL * waste(fast)) return undefined;
  return contrasted(dataset, [fast, slow], (ranges) => costOf(dataset, ranges));
}

function byMeasurement(answer: Answer): Directions | undefined {
  const slowest = slowReads(answer).find(({ workload }) => workload.kind !== "whole");
  if (!slowest) return undefined;
  const { workload, yardstick } = slowest;
  const { path, pattern: slow = "" } = workload;
  const [quickest] = answer.workloads
    .filter((each) => each.path === path && each.bytesWanted > 0 && each !== workload)
    .toSorted((a, b) => a.seconds / a.bytesWanted - b.seconds / b.bytesWanted);
  if (!quickest?.pattern) return undefined;
  const times = formatRatio(yardstick.seconds / yardstick.plainSeconds);
  const contrast = `${slow} took ${times} as long as its bytes need; ${quickest.pattern} did best.`;
  return { path, patterns: [quickest.pattern, slow], contrast };
}

/** Two ways to read one array that cost very differently, where the user has not said which is theirs. */
export function directionsOf(answer: Answer): Directions | undefined {
  const { datasets, sparse } = answer;
  if (sparse?.selection || datasets.some(({ selection }) => selection)) return undefined;
  if (sparse && isAcrossLines(sparse, linesOf(sparse)[1]))
    return contrasted(sparse, linesOf(sparse), (ranges) => sparseCost(sparse, ranges));
  return datasets.map(byLayout).find(Boolean) ?? byMeasurement(answer);
}

function tried({ workloads, census }: Answer): string {
  const has = (...kinds: string[]): boolean => workloads.some(({ kind }) => kinds.includes(kind));
  const timed = [
    has("selection") && "your selection",
    has("look-ups") && "look-ups",
    has("whole") &&
      `whole reads of ${plural(workloads.filter(({ kind }) => kind === "whole").length, "dataset")}`,
    has("rows") && "rows",
    has("axis") && "slices along other axes",
  ].filter((what) => what !== false);
  const judged = census.sampled ? "a sample of the datasets" : plural(census.datasets, "dataset");
  const list = new Intl.ListFormat("en-GB").format(timed);
  return `Judged the layout of ${judged}, and timed ${list || "nothing"}.`;
}

function unjudged({ datasets, census }: Answer): string | false {
  const unread = datasets.filter((each) => !isMeasurable(each) && !each.shape.includes(0));
  const blind = unread.filter((each) => !isJudged(each));
  const { external } = census.links;
  const names = (some: DatasetFacts[]): string =>
    shortPath(some[0].path) + (some.length > 1 ? ` and ${formatCount(some.length - 1)} more` : "");
  const untimed = unread.filter(isJudged);
  const parts = [
    blind.length > 0 && `the sources of ${names(blind)}`,
    untimed.length > 0 && `how fast the values of ${names(untimed)} are read`,
    external > 0 && plural(external, "link to another file", "links to other files"),
  ].filter(Boolean);
  return parts.length > 0 && `Not judged: ${parts.join("; ")}.`;
}

export function quietVerdict(answer: Answer): Wording {
  const directions = directionsOf(answer);
  if (!directions)
    return {
      headline: "Nothing stands out as slow",
      support: sentences(tried(answer), unjudged(answer)),
    };
  return {
    headline: `Whether ${shortPath(directions.path)} is slow depends on the direction of reading`,
    support: sentences(
      directions.contrast,
      `To measure either, give it as ${SELECTION_PARAMETER}.`,
      unjudged(answer),
    ),
  };
}
