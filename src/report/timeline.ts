import { layOut, mergeStacks, subtreeEnd } from "./call-tree";
import type { CallTree, Lane, Spans } from "./schema";
import { largest, sum } from "./statistics";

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

export function spanCount(lanes: readonly Spans[]): number {
  return sum(lanes.map((lane) => lane.frame.length));
}

export function endTime(lanes: readonly Spans[]): number {
  return largest(
    lanes.map(({ start, duration }) => largest(start.map((at, row) => at + duration[row]))),
  );
}

export function busyTime({ depth, duration }: CallTree): number {
  return sum(duration.filter((_, row) => depth[row] === 0));
}

/**
 * Merges each run of siblings that fits in `resolution` seconds. Unlike dropping short spans, this
 * keeps every stack's time and calls, so the call tree of a folded lane is still exact.
 */
export function foldSpans(spans: Spans, resolution: number): Spans {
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
    lanes = lanes.map((lane) => ({ name: lane.name, ...foldSpans(lane, step) }));
    resolution = step;
    if (step > end) break;
  }
  return { lanes, resolution };
}
