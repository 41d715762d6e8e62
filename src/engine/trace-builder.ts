import { allRows, mergeStacks } from "../analysis/call-tree";
import { appendSpan, emptySpans, foldLanes, spanCount } from "../analysis/timeline";
import type { Lane, Spans, Trace } from "../report/schema";
import type { TaskTrace } from "./tracer";

const MAX_SPANS = 8000;

/** Gathers every thread's spans into lanes, in bounded memory however long the run. */
export class TraceBuilder {
  private readonly frames = new Map<string, number>();
  private lanes: Lane[] = [];
  private readonly deviceLanes = new Set<string>();
  private resolution = 0;
  private foldAbove = MAX_SPANS;

  add(laneName: string, { names, spans, device }: TaskTrace): void {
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
    const renamed = { ...spans, frame: spans.frame.map((index) => this.frameOf(names[index])) };
    for (let row = 0; row < renamed.frame.length; row++) appendSpan(lane, renamed, row);
  }

  private frameOf(name: string): number {
    const frame = this.frames.get(name) ?? this.frames.size;
    this.frames.set(name, frame);
    return frame;
  }

  /** The tree leaves devices out: the time that they cost is there already, as a thread's wait. */
  trace(): Trace {
    const threads = this.lanes.filter(({ name }) => !this.deviceLanes.has(name));
    return {
      frames: [...this.frames.keys()].map((name) => ({ name })),
      tree: mergeStacks(threads.map(allRows)),
      lanes: this.lanes.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })),
      pruned: { resolution: this.resolution },
    };
  }
}
