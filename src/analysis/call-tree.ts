import type { CallTree, Frame, Spans, Trace } from "../report/schema";
import { copiedInto } from "./lists";

/** A call tree or a lane, in plain or typed arrays. */
export type TreeColumns = Record<keyof CallTree, ArrayLike<number>>;

/** Rows `from` up to `to` of a tree: whole subtrees whose roots are siblings. */
export interface Rows {
  tree: TreeColumns;
  from: number;
  to: number;
  /** Counts only the time in a stretch. `start` is the rows' column. */
  clip?: { start: ArrayLike<number>; earliest: number; latest: number };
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

/** Numbers each different stack, by its caller's number and its last frame. Stack 0 is the empty one. */
export class StackTable {
  size = 1;
  caller = new Uint32Array(8);
  frame = new Uint32Array(8);
  /** A hash table of stack numbers. A Map for each stack's callees took five times as long. */
  private slots = new Uint32Array(16);

  private slotOf(caller: number, frame: number): number {
    const { slots } = this;
    const hash = Math.imul(Math.imul(caller, 0x85ebca6b) + frame, 0x9e3779b1);
    let slot = hash >>> (Math.clz32(slots.length) + 1);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      if (this.caller[slots[slot]] === caller && this.frame[slots[slot]] === frame) break;
    }
    return slot;
  }

  private grow(): void {
    this.caller = copiedInto(new Uint32Array(4 * this.size), this.caller);
    this.frame = copiedInto(new Uint32Array(4 * this.size), this.frame);
    this.slots = new Uint32Array(8 * this.size);
    for (let each = 1; each < this.size; each++)
      this.slots[this.slotOf(this.caller[each], this.frame[each])] = each;
  }

  numberOf(caller: number, frame: number): number {
    const slot = this.slotOf(caller, frame);
    if (this.slots[slot] !== 0) return this.slots[slot];
    const number = (this.slots[slot] = this.size++);
    this.caller[number] = caller;
    this.frame[number] = frame;
    if (this.size === this.caller.length) this.grow();
    return number;
  }
}

/** Adds up the rows that share a stack, at once or a few at a time. */
export class StackSums {
  readonly stacks = new StackTable();
  /** Each stack's time, and next to it its calls. */
  private sums = new Float64Array(16);
  private readonly path = [0];

  /** Adds rows from `first` until `last` is reached, and returns the row to go on from. */
  add({ tree, from, to, clip }: Rows, first: number, last: number): number {
    const { stacks, path } = this;
    const { frame, depth, duration, calls } = tree;
    const [top, end] = [depth[from], Math.min(last, to)];
    let row = first;
    for (; row < end; row++) {
      let time = duration[row];
      if (clip) {
        const start = clip.start[row];
        time = Math.min(clip.latest, start + time) - Math.max(clip.earliest, start);
        if (time <= 0) {
          row = subtreeEnd(tree, row) - 1;
          continue;
        }
      }
      const level = depth[row] - top;
      const stack = (path[level + 1] = stacks.numberOf(path[level], frame[row]));
      if (2 * stack === this.sums.length)
        this.sums = copiedInto(new Float64Array(8 * stack), this.sums);
      this.sums[2 * stack] += time;
      this.sums[2 * stack + 1] += calls[row];
    }
    return row;
  }

  /** Siblings come heaviest first. */
  tree(): CallTree {
    const { sums } = this;
    const { size, caller, frame } = this.stacks;
    const [firstCallee, nextSibling] = [new Uint32Array(size), new Uint32Array(size)];
    for (let stack = 1; stack < size; stack++) {
      nextSibling[stack] = firstCallee[caller[stack]];
      firstCallee[caller[stack]] = stack;
    }
    const lightestFirst = (a: number, b: number): number => sums[2 * a] - sums[2 * b] || a - b;
    const merged = emptyTree();
    const depth = new Int32Array(size).fill(-1);
    const pending = [0];
    for (let stack = pending.pop(); stack !== undefined; stack = pending.pop()) {
      if (stack > 0) {
        merged.frame.push(frame[stack]);
        merged.depth.push((depth[stack] = depth[caller[stack]] + 1));
        merged.duration.push(roundTime(sums[2 * stack]));
        merged.calls.push(sums[2 * stack + 1]);
      }
      if (firstCallee[stack] === 0) continue;
      const callees: number[] = [];
      for (let each = firstCallee[stack]; each > 0; each = nextSibling[each]) callees.push(each);
      for (const each of callees.sort(lightestFirst)) pending.push(each);
    }
    return merged;
  }
}

const ROWS_A_STEP = 32_768;

/** `onStep` hears now and then how many different stacks there are so far. */
export function mergeStacks(parts: readonly Rows[], onStep?: (stacks: number) => void): CallTree {
  const sums = new StackSums();
  for (const rows of parts) {
    for (let row = rows.from; row < rows.to;) {
      row = sums.add(rows, row, row + ROWS_A_STEP);
      onStep?.(sums.stacks.size - 1);
    }
  }
  return sums.tree();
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

export function pickRows(tree: CallTree, rows: readonly number[]): CallTree {
  const pick = (column: number[]): number[] => rows.map((row) => column[row]);
  return {
    frame: pick(tree.frame),
    depth: pick(tree.depth),
    duration: pick(tree.duration),
    calls: pick(tree.calls),
  };
}

/** The `most` rows of greatest weight, in order. No row may weigh more than its parent. */
export function heaviestRows(tree: CallTree, weights: readonly number[], most: number): number[] {
  if (weights.length <= most) return [...weights.keys()];
  if (most === 0) return [];
  const heaviest = Float64Array.from(weights).sort().subarray(-most);
  const [least] = heaviest;
  let ties = heaviest.lastIndexOf(least) + 1;
  const kept: number[] = [];
  for (let row = 0; row < weights.length;) {
    if (weights[row] > least || (weights[row] === least && ties-- > 0)) kept.push(row++);
    else row = subtreeEnd(tree, row);
  }
  return kept;
}

/** The `most` widest rows, or the heaviest by `weights`, and a width that no dropped row exceeds. */
export function keepWidest(
  tree: CallTree,
  most: number,
  weights: readonly number[] = tree.duration,
): { tree: CallTree; narrowest?: number } {
  if (tree.frame.length <= most) return { tree };
  const rows = heaviestRows(tree, weights, most);
  const kept = pickRows(tree, rows);
  const dropped = Float64Array.from(tree.duration);
  for (const row of rows) dropped[row] = 0;
  const narrowestKept = kept.duration.reduce((a, b) => Math.min(a, b), kept.duration[0] ?? 0);
  return { tree: kept, narrowest: dropped.reduce((a, b) => Math.max(a, b), narrowestKept) };
}

/** The time of one row that is not its callees'. */
export function selfTime({ depth, duration }: TreeColumns, row: number): number {
  let self = duration[row];
  for (let below = row + 1; depth[below] > depth[row]; below++) {
    if (depth[below] === depth[row] + 1) self -= duration[below];
  }
  return self > duration[row] * 1e-9 ? roundTime(self) : 0;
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

/** Drops the frames that no row uses. */
export function withUsedFrames<Whole extends Pick<Trace, "frames" | "tree" | "lanes">>(
  whole: Whole,
): Whole {
  const used = [...new Set([whole.tree, ...whole.lanes].flatMap(({ frame }) => frame))];
  const numbers = new Map(used.map((frame, index) => [frame, index]));
  const renumbered = <Tree extends CallTree>(tree: Tree): Tree => ({
    ...tree,
    frame: tree.frame.map((frame) => numbers.get(frame) ?? 0),
  });
  return {
    ...whole,
    frames: used.map((frame) => whole.frames[frame]),
    tree: renumbered(whole.tree),
    lanes: whole.lanes.map(renumbered),
  };
}
