import { nextTask } from "../report/next-task";
import type { CallTree, Frame, Lane, Spans, Trace } from "../report/schema";
import {
  allRows,
  emptyTree,
  layOut,
  mergeStacks,
  roundTime,
  StackSums,
  subtreeEnd,
  type Rows,
  type TreeColumns,
} from "./call-tree";
import { sum } from "./statistics";

/** A lane's spans, in plain or typed arrays. */
export type SpanColumns = Record<keyof Spans, ArrayLike<number>>;

export function emptySpans(): Spans {
  return { frame: [], depth: [], start: [], duration: [], calls: [] };
}

export function appendSpan(target: Spans, source: Spans, row: number, deeperBy = 0): void {
  target.frame.push(source.frame[row]);
  target.depth.push(source.depth[row] + deeperBy);
  target.start.push(source.start[row]);
  target.duration.push(source.duration[row]);
  target.calls.push(source.calls[row]);
}

export function spanCount(lanes: readonly SpanColumns[]): number {
  return sum(lanes.map((lane) => lane.frame.length));
}

export function endTime(lanes: readonly SpanColumns[]): number {
  let end = 0;
  for (const { start, duration } of lanes) {
    for (let row = 0; row < start.length; row++) end = Math.max(end, start[row] + duration[row]);
  }
  return end;
}

export function busyTime({ depth, duration }: TreeColumns): number {
  let busy = 0;
  for (let row = 0; row < depth.length; row++) if (depth[row] === 0) busy += duration[row];
  return busy;
}

/** -1 if the lane has no span there. Times in an address are rounded to nanoseconds. */
export function rowOfSpan({ depth, start }: SpanColumns, atDepth: number, time: number): number {
  for (let row = 0; row < depth.length; row++)
    if (depth[row] === atDepth && Math.abs(start[row] - time) < 6e-10) return row;
  return -1;
}

type Label = Pick<Lane, "name" | "device">;

/** Whether the lane is a GPU's. Its name tells, unless it says otherwise. */
function isDevice({ name, device }: Label): boolean {
  return device ?? name.startsWith("GPU");
}

/** What a Report's lane holds beside its spans. */
export function labelOf({ name, device }: Label): Label {
  return isDevice({ name }) === isDevice({ name, device }) ? { name } : { name, device };
}

/** As in a Report's own tree, a GPU's lanes are left out. */
function rowsBetween(
  lanes: readonly (SpanColumns & Label)[],
  earliest: number,
  latest: number,
): Rows[] {
  return lanes
    .filter((lane) => !isDevice(lane))
    .map((lane) => ({ ...allRows(lane), clip: { start: lane.start, earliest, latest } }));
}

/** The call tree of a stretch of time. */
export function treeBetween(...stretch: Parameters<typeof rowsBetween>): CallTree {
  return mergeStacks(rowsBetween(...stretch));
}

const SPANS_A_TASK = 200_000;

/** The same, in as many tasks as keep a page responsive. */
export async function treeBetweenInSteps(
  ...stretch: Parameters<typeof rowsBetween>
): Promise<CallTree> {
  const sums = new StackSums();
  let sinceLastTask = 0;
  for (const rows of rowsBetween(...stretch)) {
    for (let row = 0; row < rows.to;) {
      const next = sums.add(rows, row, row + SPANS_A_TASK - sinceLastTask);
      sinceLastTask += next - row;
      row = next;
      if (sinceLastTask < SPANS_A_TASK) continue;
      await nextTask();
      sinceLastTask = 0;
    }
  }
  await nextTask();
  const tree = sums.tree();
  await nextTask();
  return tree;
}

/**
 * Merges each run of siblings that fits in `resolution` seconds. Unlike dropping short spans, this
 * keeps every stack's time and calls, so the call tree of a folded lane is still exact.
 */
function foldSpans(spans: Spans, resolution: number): Spans {
  const folded = emptySpans();
  const { depth, start, duration } = spans;
  for (let from = 0; from < depth.length;) {
    let to = from;
    let siblings = 0;
    while (depth[to] === depth[from] && start[to] + duration[to] - start[from] <= resolution) {
      to = subtreeEnd(spans, to);
      siblings++;
    }
    if (siblings < 2) {
      appendSpan(folded, spans, from++);
      continue;
    }
    const merged = layOut(mergeStacks([{ tree: spans, from, to }]), start[from]);
    for (let row = 0; row < merged.frame.length; row++)
      appendSpan(folded, merged, row, depth[from]);
    from = to;
  }
  return folded;
}

/** Folds ever more coarsely, from `resolution` up, until the lanes fit or cannot shrink further. */
export function foldLanes(
  lanes: Lane[],
  maxSpans: number,
  resolution: number,
): { lanes: Lane[]; resolution: number } {
  const end = endTime(lanes);
  for (let step = Math.max(resolution, 1e-4); spanCount(lanes) > maxSpans; step *= 2) {
    lanes = lanes.map((lane) => ({ ...labelOf(lane), ...foldSpans(lane, step) }));
    resolution = step;
    if (step > end) break;
  }
  return { lanes, resolution };
}

/** What stands for the different spans that an outline has merged. */
export const SHORT_SPANS: Frame = { name: "(short spans)" };

/** A stretch of time that is outlined more finely than the rest. */
export interface Detail {
  from: number;
  to: number;
  resolution: number;
}

/**
 * For lanes with too many different stacks to fold. Each run of siblings shorter than `resolution`
 * becomes one span with nothing below it, of the frame `mixed` if they differ. Busy time stays exact.
 */
export function outlineSpans(
  spans: SpanColumns,
  resolution: number,
  mixed: number,
  details: readonly Detail[] = [],
): Spans {
  const outline = emptySpans();
  const { frame, depth, start, duration, calls } = spans;
  function resolutionAt(row: number): number {
    let finest = resolution;
    for (const { from, to, resolution: finer } of details)
      if (finer < finest && start[row] <= to && start[row] + duration[row] >= from) finest = finer;
    return finest;
  }
  for (let row = 0; row < depth.length;) {
    const first = row;
    const merged = { frame: frame[first], duration: 0, calls: 0 };
    const isWide = duration[first] >= resolutionAt(first);
    do {
      if (frame[row] !== merged.frame) merged.frame = mixed;
      merged.duration += duration[row];
      merged.calls += calls[row];
      row = isWide ? row + 1 : subtreeEnd(spans, row);
    } while (
      !isWide &&
      depth[row] === depth[first] &&
      Math.max(duration[row], start[row] - start[first]) < resolutionAt(row)
    );
    outline.frame.push(merged.frame);
    outline.depth.push(depth[first]);
    outline.start.push(roundTime(start[first]));
    outline.duration.push(roundTime(merged.duration));
    outline.calls.push(merged.calls);
  }
  return outline;
}

/** For a Report of a program that was seen only from outside. */
export function emptyTrace(): Trace {
  return { frames: [], tree: emptyTree(), lanes: [], pruned: { resolution: 0 } };
}
