import type { SpanColumns } from "../../../analysis/timeline";
import { plural } from "../../../report/format";
import { rangeOf, type Range } from "../../kit/range";

export interface Matches {
  count: number;
  /** One match inside another counts once. */
  time: number;
  /** Of the outermost. */
  spans: { start: number; duration: number }[];
}

/** Enough to step through. */
const MOST_SPANS = 20_000;

export function findMatches(tracks: readonly SpanColumns[], frames: ReadonlySet<number>): Matches {
  const found: Matches = { count: 0, time: 0, spans: [] };
  for (const { frame, depth, start, duration } of frames.size > 0 ? tracks : []) {
    for (let row = 0, insideDepth = Infinity; row < frame.length; row++) {
      if (depth[row] <= insideDepth) insideDepth = Infinity;
      if (!frames.has(frame[row])) continue;
      found.count++;
      if (insideDepth !== Infinity) continue;
      insideDepth = depth[row];
      found.time += duration[row];
      if (found.spans.length < MOST_SPANS)
        found.spans.push({ start: start[row], duration: duration[row] });
    }
  }
  return found;
}

/** What was merged or left out may match too, so the count is then only a lower bound. */
export function formatMatches({ count }: Matches, isPruned: boolean): string {
  const matches = plural(count, "match", "matches");
  if (!isPruned) return matches;
  return count > 0 ? `At least ${matches}` : "No match in what was kept";
}

/** The view around the match that follows the middle of `range`, or from the whole view the first. */
export function nextMatch(
  { spans }: Matches,
  total: number,
  [from, to]: Range,
  backwards: boolean,
): Range {
  const views = spans
    .map(({ start, duration }) => rangeOf((start - duration) / total, (3 * duration) / total))
    .sort((a, b) => a[0] + a[1] - b[0] - b[1]);
  if (backwards) views.reverse();
  const beyond = ([start, end]: Range): boolean =>
    (backwards ? -1 : 1) * (start + end - from - to) > (to - from) / 100;
  return (to - from < 1 && views.find(beyond)) || (views[0] ?? [from, to]);
}
