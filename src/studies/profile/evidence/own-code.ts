/** Where the user's own functions spend time themselves. */
import { collapseLibraries } from "../../../report/call-graph";
import { allRows, functionTotals, selfTimes, type TreeColumns } from "../../../report/call-tree";
import { sum } from "../../../report/statistics";
import { busyTime } from "../../../report/timeline";
import type { Evidence, Site } from "../answer";
import { heaviest, outerCalls, type Functions, type Row } from "./functions";
import { isTiny } from "./small-work";

const isPython = ({ source }: Row): boolean => /\.py$|^<(ipython|string|stdin)/.test(source);

export function findHottest(functions: Functions): Evidence["hottest"] {
  const { rows, basis, hasEdges, profile } = functions;
  const { gpu, jobs, blocks } = profile.details;
  const row = heaviest(
    rows.filter(({ library }) => !library),
    ({ self }) => self,
  );
  if (!row || gpu || jobs || blocks || basis === 0 || row.self < 0.35 * basis) return undefined;
  const inner = hasEdges
    ? sum(
        functions
          .callees(row)
          .filter((callee) => callee.row !== row && isTiny(callee.row))
          .map(({ edge }) => edge.calls),
      )
    : sum(
        rows
          .filter(
            (each) => each !== row && isTiny(each) && each.total <= row.total - row.self + 0.001,
          )
          .map(outerCalls),
      );
  return { ...functions.patternOf(row, row.self), total: row.total, python: isPython(row), inner };
}

/** Folded stacks have no lanes, but py-spy can put each thread under a frame of its own. */
function threadsOf({
  profile: { lanes, tree, frames },
}: Functions): { process: string; tree: TreeColumns }[] {
  if (lanes.length > 0)
    return lanes.map((lane) => ({
      process: /^(Process|\S+(?= \d+:)) ?\d*/.exec(lane.name)?.[0] ?? "",
      tree: lane,
    }));
  const roots = tree.depth.flatMap((depth, row) => (depth === 0 ? [row] : []));
  return roots.flatMap((from, index) => {
    if (!frames[tree.frame[from]].name.startsWith("thread (")) return [];
    const part = (column: number[]): number[] => column.slice(from, roots[index + 1]);
    return {
      process: "",
      tree: {
        frame: part(tree.frame),
        depth: part(tree.depth),
        duration: part(tree.duration),
        calls: [],
      },
    };
  });
}

/** Threads of one process that are mostly in the user's own Python lines. */
export function findThreads(functions: Functions): Evidence["threads"] {
  const own = functions.rows.filter((row) => !row.library && isPython(row));
  const row = heaviest(own, ({ self }) => self);
  if (!row) return undefined;
  const isOwn = new Set(own.map(({ frame }) => frame));
  const processes = new Map<string, number[]>();
  for (const { process, tree } of threadsOf(functions)) {
    const time = sum(selfTimes(tree).filter((_, at) => isOwn.has(tree.frame[at])));
    if (time < 0.6 * busyTime(tree) || time < 0.002 * functions.basis) continue;
    processes.set(process, [...(processes.get(process) ?? []), time]);
  }
  const times = heaviest([...processes.values()], sum) ?? [];
  const longest = heaviest(times, (time) => time) ?? 0;
  if (sum(times) < 1.5 * longest || sum(times) < 0.3 * functions.basis || longest === 0)
    return undefined;
  return { ...functions.patternOf(row, sum(times)), count: times.length };
}

/** By their own time and that of the operators directly under them. */
export function findHostSpans(functions: Functions): Site[] | undefined {
  const { tree, details } = functions.profile;
  if (!details.gpu) return undefined;
  const own = new Map(
    functions.rows.filter(({ library }) => !library).map((row) => [row.frame, row]),
  );
  const collapsed = collapseLibraries(tree, (frame) => !own.has(frame));
  const times = new Map(functionTotals(allRows(collapsed)).map(({ frame, self }) => [frame, self]));
  const self = selfTimes(collapsed);
  const stack: number[] = [];
  for (const [row, frame] of collapsed.frame.entries()) {
    stack[collapsed.depth[row]] = frame;
    const caller = stack[collapsed.depth[row] - 1];
    if (!own.has(frame) && own.has(caller))
      times.set(caller, Number(times.get(caller)) + self[row]);
  }
  const timeOf = ({ frame }: Row): number => times.get(frame) ?? 0;
  return [...own.values()]
    .filter((row) => timeOf(row) >= 0.1 * functions.basis)
    .sort((a, b) => timeOf(b) - timeOf(a))
    .slice(0, 2)
    .map((row) => functions.siteOf(row));
}
