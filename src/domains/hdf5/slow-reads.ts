/** Reads that were measured to be far slower than their bytes warrant, whatever the cause. */
import type { Answer, DatasetFacts, Range, Workload } from "./answer";
import { CHUNK_CACHE_BYTES, costOf, WASTEFUL } from "./cost";
import { isJudged } from "./layout/causes";
import { formatRanges, hasVariable, readsToCompare } from "./selection";

export type Yardstick = NonNullable<Workload["yardstick"]>;

export interface SlowRead {
  dataset: DatasetFacts;
  ranges: Range[];
  workload: Workload;
  yardstick: Yardstick;
  /** It is the user's selection or, where they gave none for this dataset, the whole read. */
  isAsked: boolean;
}

/** Sound chunks can be tens of times slower than a bare copy, which runs at the speed of memory. */
const TIMES_A_COPY = 70;
/** Nobody waits for less: once, or in each turn of a loop. */
const NOTICEABLE_SECONDS = { once: 0.02, inLoop: 0.005 };
const FEW_CHUNKS = 500;

/** 1 is the edge of far off. */
export function excessOf({ seconds, plainSeconds, copySeconds }: Yardstick): number {
  return seconds / Math.max(WASTEFUL * plainSeconds, TIMES_A_COPY * copySeconds);
}

export function couldBeSlow(
  dataset: DatasetFacts,
  ranges: readonly Range[],
  seconds: number,
): boolean {
  if (!hasVariable(ranges)) return seconds >= NOTICEABLE_SECONDS.once;
  // In a loop, h5py would keep these chunks between calls. The timed library does not.
  const { touched, chunks } = costOf(dataset, ranges);
  const isKept = isJudged(dataset) && touched <= CHUNK_CACHE_BYTES && chunks < FEW_CHUNKS;
  return !isKept && seconds >= NOTICEABLE_SECONDS.inLoop;
}

/** The dataset and the selection that a workload read. */
export function subjectOf(
  { datasets }: Answer,
  { path, pattern }: Pick<Workload, "path" | "pattern">,
): { dataset: DatasetFacts; ranges: Range[] } | undefined {
  const dataset = datasets.find((each) => each.path === path);
  if (!dataset) return undefined;
  const ranges = readsToCompare(dataset).find(
    (each) => formatRanges(each, dataset.shape) === pattern,
  );
  return ranges && { dataset, ranges };
}

/** One for each dataset: that which was asked for, or else the worst. */
export function slowReads(answer: Answer): SlowRead[] {
  const all = answer.workloads.flatMap((workload) => {
    const { yardstick, kind } = workload;
    const subject = yardstick && excessOf(yardstick) >= 1 && subjectOf(answer, workload);
    if (!subject || !couldBeSlow(subject.dataset, subject.ranges, yardstick.seconds)) return [];
    const isAsked = kind === (subject.dataset.selection ? "selection" : "whole");
    return { ...subject, workload, yardstick, isAsked };
  });
  return all
    .toSorted(
      (a, b) =>
        Number(b.isAsked) - Number(a.isAsked) || excessOf(b.yardstick) - excessOf(a.yardstick),
    )
    .filter(
      ({ dataset }, at, sorted) => sorted.findIndex((each) => each.dataset === dataset) === at,
    );
}
