import type { CallTree, Frame, Spans } from "./schema";

/** A call tree or a lane, in plain or typed arrays. */
export type TreeColumns = Record<keyof CallTree, ArrayLike<number>>;

/** Rows `from` up to `to` of a tree: whole subtrees whose roots are siblings. */
export interface Rows {
  tree: TreeColumns;
  from: number;
  to: number;
}

interface Node {
  frame: number;
  duration: number;
  calls: number;
  children: Map<number, Node> | null;
}

/** Rounding to nanoseconds keeps sums of durations short in JSON. */
export function roundTime(seconds: number): number {
  return Math.round(seconds * 1e9) / 1e9;
}

export function emptyTree(): CallTree {
  return { frame: [], depth: [], duration: [], calls: [] };
}

export function allRows(tree: TreeColumns): Rows {
  return { tree, from: 0, to: tree.frame.length };
}

/** The row after the last descendant of `row`. */
export function subtreeEnd({ depth }: TreeColumns, row: number): number {
  let end = row + 1;
  while (end < depth.length && depth[end] > depth[row]) end++;
  return end;
}

/** Adds up the rows that share a stack. Siblings come heaviest first. `onStack` hears of each new one. */
export function mergeStacks(parts: readonly Rows[], onStack?: () => void): CallTree {
  const root: Node = { frame: -1, duration: 0, calls: 0, children: null };
  for (const { tree, from, to } of parts) {
    const stack = [root];
    for (let row = from; row < to; row++) {
      const level = tree.depth[row] - tree.depth[from];
      const frame = tree.frame[row];
      const siblings = (stack[level].children ??= new Map<number, Node>());
      let node = siblings.get(frame);
      if (!node) {
        onStack?.();
        siblings.set(frame, (node = { frame, duration: 0, calls: 0, children: null }));
      }
      node.duration += tree.duration[row];
      node.calls += tree.calls[row];
      stack[level + 1] = node;
    }
  }

  const merged = emptyTree();
  const pending = [{ node: root, depth: -1 }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { node, depth } = next;
    if (node !== root) {
      merged.frame.push(node.frame);
      merged.depth.push(depth);
      merged.duration.push(roundTime(node.duration));
      merged.calls.push(node.calls);
    }
    if (!node.children) continue;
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

function pickRows(tree: CallTree, rows: readonly number[]): CallTree {
  const pick = (column: number[]): number[] => rows.map((row) => column[row]);
  return {
    frame: pick(tree.frame),
    depth: pick(tree.depth),
    duration: pick(tree.duration),
    calls: pick(tree.calls),
  };
}

/** The `most` widest rows, and the width at which dropping began, if it did. */
export function keepWidest(tree: CallTree, most: number): { tree: CallTree; narrowest?: number } {
  if (tree.frame.length <= most) return { tree };
  const widest = Float64Array.from(tree.duration).sort().subarray(-most);
  const [narrowest] = widest;
  let ties = widest.lastIndexOf(narrowest) + 1;
  const kept: number[] = [];
  for (let row = 0; row < tree.frame.length;) {
    const width = tree.duration[row];
    if (width > narrowest || (width === narrowest && ties-- > 0)) kept.push(row++);
    else row = subtreeEnd(tree, row);
  }
  return { tree: pickRows(tree, kept), narrowest };
}

export function selfTimes({ depth, duration }: TreeColumns): number[] {
  const self = Array.from(duration);
  const stack: number[] = [];
  for (let row = 0; row < depth.length; row++) {
    stack[depth[row]] = row;
    if (depth[row] > 0) self[stack[depth[row] - 1]] -= duration[row];
  }
  return self.map((seconds) => Math.max(0, roundTime(seconds)));
}

/** The frames above the current row of a walk in pre-order. */
export class CallPath {
  readonly frames: number[] = [];
  private readonly counts: number[] = [];

  /** Returns false for a recursive call. */
  enter(frame: number, depth: number): boolean {
    while (this.frames.length > depth) this.counts[this.frames.pop() as number]--;
    this.frames.push(frame);
    this.counts[frame] = (this.counts[frame] ?? 0) + 1;
    return this.counts[frame] === 1;
  }

  has(frame: number): boolean {
    return this.counts[frame] > 0;
  }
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
  const path = new CallPath();
  for (let row = from; row < to; row++) {
    const frame = tree.frame[row];
    let entry = totals.get(frame);
    if (!entry) totals.set(frame, (entry = { frame, calls: 0, self: 0, total: 0 }));
    entry.calls += tree.calls[row];
    entry.self += self[row];
    if (path.enter(frame, tree.depth[row] - tree.depth[from])) entry.total += tree.duration[row];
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
