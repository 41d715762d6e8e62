/** A call tree seen as functions that call each other. */
import type { CallTree } from "../report/schema";
import { allRows, CallPath, emptyTree, mergeStacks } from "./call-tree";
import { largest } from "./statistics";

export interface Edge {
  caller: number;
  callee: number;
  calls: number;
  /** The callee's time in these calls, in which a recursive call counts once. */
  total: number;
}

export function groupEdges(edges: readonly Edge[], by: "caller" | "callee"): Edge[][] {
  const groups: Edge[][] = [];
  for (const edge of edges) (groups[edge[by]] ??= []).push(edge);
  return groups;
}

/** Every pair of frames of which one calls the other; with `only`, the pairs that it is in. */
export function edgesOf(tree: CallTree, only?: number): Edge[] {
  const edges: Edge[] = [];
  const numbers = new Map<number, number>();
  const frames = largest(tree.frame) + 1;
  const callers: number[] = [];
  const path = new CallPath();
  const heights: number[] = [];
  for (let row = 0; row < tree.frame.length; row++) {
    const callee = tree.frame[row];
    const depth = tree.depth[row];
    callers[depth + 1] = callee;
    heights[depth + 1] = heights[depth] ?? 0;
    const caller = callers[depth];
    if (depth === 0 || (only !== undefined && caller !== only && callee !== only)) continue;
    const key = caller * frames + callee;
    const number = numbers.get(key) ?? edges.push({ caller, callee, calls: 0, total: 0 }) - 1;
    numbers.set(key, number);
    edges[number].calls += tree.calls[row];
    if (path.enter(number, heights[depth + 1]++)) edges[number].total += tree.duration[row];
  }
  return edges;
}

/**
 * Keeps the frame by which a library is entered and drops those inside it, whose time becomes that
 * frame's own. What the library calls back stays.
 */
export function collapseLibraries(tree: CallTree, isLibrary: (frame: number) => boolean): CallTree {
  const kept = emptyTree();
  const levels = [{ depth: 0, inLibrary: false }];
  for (const [row, frame] of tree.frame.entries()) {
    const above = levels[tree.depth[row]];
    const inLibrary = isLibrary(frame);
    const hidden = inLibrary && above.inLibrary;
    levels[tree.depth[row] + 1] = hidden ? above : { depth: above.depth + 1, inLibrary };
    if (hidden) continue;
    kept.frame.push(frame);
    kept.depth.push(above.depth);
    kept.duration.push(tree.duration[row]);
    kept.calls.push(tree.calls[row]);
  }
  return mergeStacks([allRows(kept)]);
}
