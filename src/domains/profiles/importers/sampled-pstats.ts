/** What Python's own sampler saves as pstats. Its rows are lines, and its counts are samples. */
import type { Edge } from "../../../analysis/call-graph";
import { sum } from "../../../analysis/statistics";
import { FrameTable, fromFunctions, type FunctionRow, type Profile } from "../profile";
import { withEdges } from "./estimate-tree";
import { linesOfCosts } from "./lines";

/** `places`, `rows` and `links` are the file's lines, read as if they were cProfile's functions. */
export function fromSampledLines(
  { frames: places, profileName }: FrameTable,
  rows: readonly FunctionRow[],
  links: readonly Edge[],
): Profile {
  const table = new FrameTable(profileName);
  const frameOf = places.map(({ name, file }) => table.numberOf(name, file));
  const whole = sum(rows.map(({ self }) => self));
  const interval = whole / (sum(rows.map(({ primitiveCalls = 0 }) => primitiveCalls)) || 1);

  const functions = table.frames.map((_, frame) => ({ frame, self: 0, total: 0, calls: null }));
  const edges = new Map<string, Edge>();
  // A sample with two lines of one function in its stack counts in both, and once for each call between them.
  const lineTotals = functions.map(() => ({ all: 0, most: 0, calledIn: 0, recursive: false }));
  for (const { frame: place, self, total } of rows) {
    const totals = lineTotals[frameOf[place]];
    functions[frameOf[place]].self += self;
    totals.all += total;
    totals.most = Math.max(totals.most, total);
  }
  for (const link of links) {
    const [caller, callee] = [frameOf[link.caller], frameOf[link.callee]];
    if (caller === callee) lineTotals[callee].recursive = true;
    else {
      const total = link.calls * interval;
      const key = `${caller} ${callee}`;
      lineTotals[callee].calledIn += total;
      edges.set(key, { caller, callee, calls: 0, total: total + (edges.get(key)?.total ?? 0) });
    }
  }
  for (const [frame, { all, most, calledIn, recursive }] of lineTotals.entries())
    functions[frame].total = Math.min(
      whole,
      recursive ? Math.max(most, Math.min(all, calledIn)) : all,
    );

  const profile = withEdges(fromFunctions(table, functions, "s"), [...edges.values()]);
  const at = (place: number): { frame: number; line?: number } => ({
    frame: frameOf[place],
    line: places[place].line,
  });
  const lines = linesOfCosts(profile, [
    ...rows.map(({ frame, self }) => ({ ...at(frame), time: self })),
    ...links.map(({ caller, callee, calls }) => ({
      ...at(caller),
      callee: frameOf[callee],
      time: calls * interval,
    })),
  ]);
  return { ...profile, language: "Python", details: { lines } };
}
