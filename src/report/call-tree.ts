import type { CallTree, Frame, Spans } from "./schema";

/** Rows `from` up to `to` of a tree: whole subtrees whose roots are siblings. */
export interface Rows {
  tree: CallTree;
  from: number;
  to: number;
}

interface Node {
  frame: number;
  duration: number;
  calls: number;
  children: Map<number, Node>;
}

/** Rounding to nanoseconds keeps sums of durations short in JSON. */
export function roundTime(seconds: number): number {
  return Math.round(seconds * 1e9) / 1e9;
}

export function allRows(tree: CallTree): Rows {
  return { tree, from: 0, to: tree.frame.length };
}

/** The row after the last descendant of `row`. */
export function subtreeEnd({ depth }: CallTree, row: number): number {
  let end = row + 1;
  while (end < depth.length && depth[end] > depth[row]) end++;
  return end;
}

/** Adds up the rows that share a stack. Siblings come heaviest first. */
export function mergeStacks(parts: readonly Rows[]): CallTree {
  const root: Node = { frame: -1, duration: 0, calls: 0, children: new Map() };
  for (const { tree, from, to } of parts) {
    const stack = [root];
    for (let row = from; row < to; row++) {
      const level = tree.depth[row] - tree.depth[from];
      const frame = tree.frame[row];
      const siblings = stack[level].children;
      const node = siblings.get(frame) ?? { frame, duration: 0, calls: 0, children: new Map() };
      siblings.set(frame, node);
      node.duration += tree.duration[row];
      node.calls += tree.calls[row];
      stack[level + 1] = node;
    }
  }

  const merged: CallTree = { frame: [], depth: [], duration: [], calls: [] };
  const pending = [{ node: root, depth: -1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, depth } = next;
    if (node !== root) {
      merged.frame.push(node.frame);
      merged.depth.push(depth);
      merged.duration.push(roundTime(node.duration));
      merged.calls.push(node.calls);
    }
    const lightestFirst = [...node.children.values()].toSorted((a, b) => a.duration - b.duration);
    for (const child of lightestFirst) pending.push({ node: child, depth: depth + 1 });
  }
  return merged;
}

/** Places siblings end to end, each run starting where its parent does. */
export function layOut(tree: CallTree, origin = 0): Spans {
  const nextStart = [origin];
  const start = tree.depth.map((depth, row) => {
    const at = roundTime(nextStart[depth]);
    nextStart[depth] = at + tree.duration[row];
    nextStart[depth + 1] = at;
    return at;
  });
  return { ...tree, start };
}

/** Drops rows shorter than `seconds`; their time becomes their parents' own. */
export function dropNarrowFrames(tree: CallTree, seconds: number): CallTree {
  const kept: number[] = [];
  for (let row = 0; row < tree.frame.length;) {
    if (tree.duration[row] >= seconds) kept.push(row++);
    else row = subtreeEnd(tree, row);
  }
  const pick = (column: number[]): number[] => kept.map((row) => column[row]);
  return {
    frame: pick(tree.frame),
    depth: pick(tree.depth),
    duration: pick(tree.duration),
    calls: pick(tree.calls),
  };
}

export function selfTimes({ depth, duration }: CallTree): number[] {
  const self = [...duration];
  const stack: number[] = [];
  for (let row = 0; row < depth.length; row++) {
    stack[depth[row]] = row;
    if (depth[row] > 0) self[stack[depth[row] - 1]] -= duration[row];
  }
  return self.map((seconds) => Math.max(0, roundTime(seconds)));
}

export interface FunctionTotals {
  frame: number;
  calls: number;
  self: number;
  total: number;
}

/** One entry for each function in `rows`. A recursive call's time is counted once. */
export function functionTotals({ tree, from, to }: Rows): FunctionTotals[] {
  const self = selfTimes(tree);
  const totals = new Map<number, FunctionTotals>();
  const coveredUntil = new Map<number, number>();
  for (let row = from; row < to; row++) {
    const frame = tree.frame[row];
    const entry = totals.get(frame) ?? { frame, calls: 0, self: 0, total: 0 };
    totals.set(frame, entry);
    entry.calls += tree.calls[row];
    entry.self += self[row];
    if (row >= (coveredUntil.get(frame) ?? 0)) {
      entry.total += tree.duration[row];
      coveredUntil.set(frame, subtreeEnd(tree, row));
    }
  }
  return [...totals.values()];
}

/** The share of the top-level frame `root` that was spent in `name`, or null if either is absent. */
export function shareOfRoot(
  { frames, tree }: { frames: Frame[]; tree: CallTree },
  root: string,
  name: string,
): number | null {
  const from = tree.frame.findIndex(
    (frame, row) => tree.depth[row] === 0 && frames[frame].name === root,
  );
  if (from < 0 || tree.duration[from] === 0) return null;
  const totals = functionTotals({ tree, from, to: subtreeEnd(tree, from) });
  const found = totals.find(({ frame }) => frames[frame].name === name);
  return found ? Math.min(1, found.total / tree.duration[from]) : null;
}
