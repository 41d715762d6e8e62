/** The table of functions: a profile's own where it has one, and otherwise the sums of the tree in view. */
import { edgesOf, type Edge } from "../../analysis/call-graph";
import { allRows, functionTotals } from "../../analysis/call-tree";
import { busyTime } from "../../analysis/timeline";
import type { Frame, FunctionFigures } from "../../report/schema";
import { isPruned, libraryFrames, treeInView } from "./flame";
import { digest } from "./selection";
import { traceOf, type Source } from "./source";
import type { View } from "./view";

export interface Functions {
  rows: readonly FunctionFigures[];
  /** What shares are of. */
  whole: number;
  /** Functions that are known to exist, and have no row. */
  unlisted: number;
  /** The rows were summed from a tree that lacks its narrow frames. */
  isRough: boolean;
  /** The calls into and out of a row, by row. Undefined where they were not kept. */
  edgesAt(row: number): readonly Edge[] | undefined;
}

export function functionsOf(source: Source, view: View): Functions {
  const { results, study } = source;
  const { frames, tree: wholeTree } = traceOf(source);
  const listed = !view.range && results.answer && study.listedFunctions?.(results.answer);
  // Only a file that records whole stacks has a tree whose sums are the file's own.
  const isTreeExact = !results.estimated && wholeTree.frame.length > 0 && !isPruned(source, view);
  if (listed && !isTreeExact) {
    const { rows, whole, count, edges } = listed;
    const edgesAt = (row: number): Edge[] | undefined =>
      edges?.filter(({ caller, callee }) => caller === row || callee === row);
    return { rows, whole, unlisted: count - rows.length, isRough: false, edgesAt };
  }

  const tree = treeInView(source, view);
  const totals = functionTotals(allRows(tree));
  const rowOf = new Map(totals.map(({ frame }, row) => [frame, row]));
  return {
    rows: totals.map(({ frame, ...sums }) => ({ ...frames[frame], ...sums })),
    whole: listed ? listed.whole : busyTime(tree),
    unlisted: 0,
    isRough: isPruned(source, view),
    edgesAt: (row) =>
      edgesOf(tree, totals[row].frame).map((edge) => ({
        ...edge,
        caller: rowOf.get(edge.caller) ?? row,
        callee: rowOf.get(edge.callee) ?? row,
      })),
  };
}

export const FUNCTION_COLUMNS = ["self", "total", "calls", "name"] as const;

/** Null when nothing is searched for. */
export function matcher(search = ""): ((frame: Frame) => boolean) | null {
  const wanted = search.trim().toLowerCase();
  return wanted ? ({ name, file = "" }) => `${name}\n${file}`.toLowerCase().includes(wanted) : null;
}

export function keyOfTable({ variant, range, sort, search, functions }: View): string {
  return digest([variant, range, sort, search, functions].join("\n"));
}

/** The rows that pass the search and the filter, in the chosen order. */
export function rowsInView({ rows }: Functions, view: View): FunctionFigures[] {
  const [id, reversed] = (view.sort ?? "").split("-");
  const column = FUNCTION_COLUMNS.find((each) => each === id) ?? "self";
  const compare = (a: FunctionFigures, b: FunctionFigures): number =>
    column === "name" ? a.name.localeCompare(b.name) : (b[column] ?? 0) - (a[column] ?? 0);
  const matches = matcher(view.search);
  const inLibrary = view.functions === "own" ? libraryFrames(rows) : [];
  return rows
    .filter((row, at) => !inLibrary[at] && (matches?.(row) ?? true))
    .sort((a, b) => (reversed ? compare(b, a) : compare(a, b)));
}
