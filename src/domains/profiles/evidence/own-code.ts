/** Where the user's own functions spend time themselves. */
import { collapseLibraries } from "../../../analysis/call-graph";
import { allRows, functionTotals, selfTimes, type TreeColumns } from "../../../analysis/call-tree";
import { maxBy } from "../../../analysis/lists";
import { largest, sum } from "../../../analysis/statistics";
import { busyTime } from "../../../analysis/timeline";
import type { Evidence, Site } from "../answer";
import type { Profile } from "../profile";
import { outerCalls, selfOf, sumOfSelf, type Functions, type Row } from "./functions";
import { handlesText, isTiny } from "./tiny-calls";

const isPython = ({ source }: Row): boolean => /\.py$|^<(ipython|string|stdin)/.test(source);

const ARRAY_LIBRARY = /^(numpy|scipy|pandas|torch|jax|numba)/;

/** Only a profile that begins before the script's imports can show that there are no arrays. */
function lacksArrays({ rows, basis, hasEdges }: Functions): boolean {
  const isScript = (row: Row): boolean =>
    row.name === "<module>" && row.source.endsWith(".py") && row.total >= 0.95 * basis;
  const isWhole = hasEdges && rows.some((row) => row.calls !== null && isScript(row));
  return isWhole && !rows.some(({ library }) => ARRAY_LIBRARY.test(library ?? ""));
}

function shortCallsOf(functions: Functions, row: Row): { row: Row; calls: number }[] {
  // cProfile mixes up the totals and callers of threads, which can leave less than the self time.
  const isMixedUp = row.self > 1.01 * row.total;
  const room = isMixedUp ? Infinity : row.total - row.self + 0.001;
  const all =
    functions.hasEdges && !isMixedUp
      ? functions.callees(row).map((callee) => ({ row: callee.row, calls: callee.edge.calls }))
      : functions.rows
          .filter(({ total }) => total <= room)
          .map((each) => ({ row: each, calls: outerCalls(each) }));
  return all.filter((callee) => callee.row !== row && isTiny(callee.row));
}

export function findHottest(functions: Functions): Evidence["hottest"] {
  const { own, working, profile } = functions;
  const { gpu, jobs, blocks } = profile.details;
  const row = maxBy(own, selfOf);
  if (!row || gpu || jobs || blocks || row.self <= 0.35 * working) return undefined;
  const inner = shortCallsOf(functions, row);
  return {
    ...functions.patternOf(row, row.self),
    total: row.total,
    python: isPython(row),
    withoutArrays: lacksArrays(functions),
    inner: sum(inner.map(({ calls }) => calls)),
    text: handlesText(inner.map((callee) => callee.row)),
    recursiveCalls: Math.max(0, (row.calls ?? 0) - outerCalls(row)),
  };
}

/** Folded stacks have no lanes, but py-spy can put each thread under a frame of its own. */
function threadsOf({ lanes, tree, frames }: Profile): { process: string; tree: TreeColumns }[] {
  if (lanes.length > 0)
    return lanes.map((lane) => ({
      process: /^(Process|\S+(?= \d+:)) ?\d*/.exec(lane.name)?.[0] ?? "",
      tree: lane,
    }));
  const roots = tree.depth.flatMap((depth, row) => (depth === 0 ? [row] : []));
  return roots.flatMap((from, index) => {
    if (!frames[tree.frame[from]].name.startsWith("thread (")) return [];
    const part = (column: number[]): number[] => column.slice(from, roots[index + 1]);
    const [frame, depth, duration] = [tree.frame, tree.depth, tree.duration].map(part);
    return { process: "", tree: { frame, depth, duration, calls: [] } };
  });
}

/** cProfile since Python 3.12, and py-spy unless told otherwise, mix all threads together. */
function findMixedThreads(
  functions: Functions,
  own: readonly Row[],
  row: Row,
): Evidence["threads"] {
  const [start] = functions.find(/threading\.py$/, /^bootstrap_inner$/);
  const builtIns = functions.rows.filter((each) => each.source === "" && isTiny(each));
  const time = sumOfSelf([...own, ...builtIns]);
  if (!start || time < 0.5 * functions.working) return undefined;
  // Idle threads beside a busy main thread take no turns, so that must be in a pool or waiting.
  const shared =
    start.calls === null
      ? functions.find(/thread\.py$/, /^worker$/)
      : functions.find(/(threading|_base)\.py$/, /^(join|result|as_completed)$/);
  if (start.calls === 1 || !functions.largest(shared, 0.5)) return undefined;
  return { ...functions.patternOf(row, time), ...(start.calls && { count: start.calls }) };
}

/** Threads of one process that are mostly in the user's own Python lines. */
export function findThreads(functions: Functions): Evidence["threads"] {
  const own = functions.own.filter(isPython);
  const row = maxBy(own, selfOf);
  if (!row) return undefined;
  const threads = threadsOf(functions.profile);
  if (threads.length === 0) return findMixedThreads(functions, own, row);
  const isOwn = new Set(own.map(({ frame }) => frame));
  const processes = new Map<string, number[]>();
  for (const { process, tree } of threads) {
    const time = sum(selfTimes(tree).filter((_, at) => isOwn.has(tree.frame[at])));
    if (time < 0.6 * busyTime(tree) || time < 0.002 * functions.basis) continue;
    processes.set(process, [...(processes.get(process) ?? []), time]);
  }
  const times = maxBy([...processes.values()], sum) ?? [];
  const longest = largest(times);
  if (sum(times) < 1.5 * longest || sum(times) < 0.3 * functions.basis || longest === 0)
    return undefined;
  return { ...functions.patternOf(row, sum(times)), count: times.length };
}

/** By their own time and that of the operators directly under them. */
export function findHostSpans(functions: Functions): Site[] | undefined {
  const { tree, details } = functions.profile;
  if (!details.gpu) return undefined;
  const own = new Set(functions.own.map(({ frame }) => frame));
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
  return functions.own
    .filter((row) => timeOf(row) >= 0.1 * functions.basis)
    .sort((a, b) => timeOf(b) - timeOf(a))
    .slice(0, 2)
    .map((row) => functions.siteOf(row));
}
