import { allRows, mergeStacks, subtreeEnd, type Rows } from "../analysis/call-tree";
import { appendSpan, emptySpans, foldLanes, spanCount } from "../analysis/timeline";
import type { CallTree, Lane, Spans, Trace } from "../report/schema";
import type { TaskTrace } from "./tracer";

const MAX_SPANS = 8000;

/** The call tree of a sample, which did the same work `repeats` times. */
export interface Pass {
  tree: CallTree;
  repeats: number;
}

function onePassOf({ tree, repeats }: Pass): CallTree {
  return {
    ...tree,
    duration: tree.duration.map((seconds) => seconds / repeats),
    calls: tree.calls.map((calls) => Math.max(1, Math.round(calls / repeats))),
  };
}

/**
 * Gathers every thread's spans into lanes, in bounded memory however long the run. The lanes hold
 * everything. The call tree holds only what was asked for with `keep` and `setPass`.
 */
export class TraceBuilder {
  private readonly frames = new Map<string, number>();
  private lanes: Lane[] = [];
  private readonly deviceLanes = new Set<string>();
  private resolution = 0;
  private foldAbove = MAX_SPANS;
  private readonly kept = new Set<string>();
  private readonly passes = new Map<string, CallTree>();
  private held?: [laneName: string, trace: TaskTrace][];

  /** The tasks with this label are work that happens once, and make a root of the call tree. */
  keep(label: string): void {
    this.kept.add(label);
  }

  /** Makes one pass the root of a variant, in place of any that it had. */
  setPass(variant: string, pass: Pass): void {
    this.passes.set(variant, onePassOf(pass));
  }

  dropPass(variant: string): void {
    this.passes.delete(variant);
  }

  /** Until `release`, tasks are only set aside, so that sorting them costs a sample no time. */
  hold(): void {
    this.held = [];
  }

  /** Adds the tasks that were held, and returns their own call tree. */
  release(): CallTree {
    const { held = [] } = this;
    this.held = undefined;
    for (const [laneName, trace] of held) this.add(laneName, trace);
    return mergeStacks(held.map(([, { names, spans }]) => allRows(this.renamed(names, spans))));
  }

  add(laneName: string, trace: TaskTrace): void {
    if (this.held) return void this.held.push([laneName, trace]);
    const { names, spans, device } = trace;
    this.append(laneName, names, spans);
    if (device) {
      this.deviceLanes.add(device.lane);
      this.append(device.lane, names, device.spans);
    }
    if (spanCount(this.lanes) > this.foldAbove) {
      const folded = foldLanes(this.lanes, MAX_SPANS / 2, this.resolution);
      this.lanes = folded.lanes;
      this.resolution = folded.resolution;
      this.foldAbove = Math.max(MAX_SPANS, 2 * spanCount(this.lanes));
    }
  }

  private append(laneName: string, names: readonly string[], spans: Spans): void {
    let lane = this.lanes.find(({ name }) => name === laneName);
    if (!lane) this.lanes.push((lane = { name: laneName, ...emptySpans() }));
    const renamed = this.renamed(names, spans);
    for (let row = 0; row < renamed.frame.length; row++) appendSpan(lane, renamed, row);
  }

  private renamed(names: readonly string[], spans: Spans): Spans {
    return { ...spans, frame: spans.frame.map((index) => this.frameOf(names[index])) };
  }

  private frameOf(name: string): number {
    const frame = this.frames.get(name) ?? this.frames.size;
    this.frames.set(name, frame);
    return frame;
  }

  private keptRows(lane: Lane, names: readonly string[]): Rows[] {
    return lane.depth.flatMap((depth, from) =>
      depth === 0 && this.kept.has(names[lane.frame[from]])
        ? { tree: lane, from, to: subtreeEnd(lane, from) }
        : [],
    );
  }

  /** The tree leaves devices out: the time that they cost is there already, as a thread's wait. */
  trace(): Trace {
    const threads = this.lanes.filter(({ name }) => !this.deviceLanes.has(name));
    const names = [...this.frames.keys()];
    const tree = mergeStacks([
      ...threads.flatMap((lane) => this.keptRows(lane, names)),
      ...Array.from(this.passes.values(), allRows),
    ]);
    return {
      frames: names.map((name) => ({ name })),
      tree,
      ...(tree.frame.length > 0 && { onePass: true }),
      lanes: this.lanes.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })),
      pruned: { resolution: this.resolution },
    };
  }
}
