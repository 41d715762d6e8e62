import { emptySpans } from "../analysis/timeline";
import type { Spans } from "../report/schema";

/** Spans of one task, with the names that their `frame` column points into. */
export interface TaskTrace {
  names: string[];
  spans: Spans;
  /** What a device did for the task meanwhile. */
  device?: { lane: string; spans: Spans };
}

export interface DeviceSpan {
  name: string;
  calls: number;
  start: number;
  duration: number;
}

function toMicroseconds(seconds: number): number {
  return Math.round(seconds * 1e6) / 1e6;
}

/** Milliseconds on a clock that all threads share. */
export function now(): number {
  return performance.timeOrigin + performance.now();
}

/** Records nested spans on one thread, in seconds since the run began. */
export class Tracer {
  private names = new Map<string, number>();
  private spans = emptySpans();
  private open: number[] = [];
  private device?: TaskTrace["device"];
  private deviceFreeAt = 0;
  private readonly offset: number;

  constructor(origin: number) {
    this.offset = performance.timeOrigin - origin;
  }

  seconds(): number {
    return Math.max(0, Math.round((this.offset + performance.now()) * 1e3) / 1e6);
  }

  private frameOf(name: string): number {
    const frame = this.names.get(name) ?? this.names.size;
    this.names.set(name, frame);
    return frame;
  }

  enter(name: string): void {
    this.spans.depth.push(this.open.length);
    this.open.push(this.spans.frame.length);
    this.spans.frame.push(this.frameOf(name));
    this.spans.calls.push(1);
    this.spans.duration.push(0);
    this.spans.start.push(this.seconds());
  }

  leave(): void {
    const row = this.open.pop();
    if (row === undefined) throw new Error("leave() without enter()");
    this.spans.duration[row] = toMicroseconds(this.seconds() - this.spans.start[row]);
  }

  span<T>(name: string, work: () => T): T {
    this.enter(name);
    try {
      return work();
    } finally {
      this.leave();
    }
  }

  /** A thread runs one task at a time, so nothing else is recorded while `work` waits. */
  async spanAsync<T>(name: string, work: () => T | Promise<T>): Promise<T> {
    this.enter(name);
    try {
      return await work();
    } finally {
      this.leave();
    }
  }

  /** Adds to a device's lane. Of passes that overlap, the later is cut: a lane has one row. */
  onDevice(lane: string, { name, calls, start, duration }: DeviceSpan): void {
    const { spans } = (this.device ??= { lane, spans: emptySpans() });
    const from = toMicroseconds(Math.max(start, this.deviceFreeAt));
    const length = toMicroseconds(Math.max(0, start + duration - from));
    this.deviceFreeAt = from + length;
    spans.frame.push(this.frameOf(name));
    spans.depth.push(0);
    spans.calls.push(calls);
    spans.start.push(from);
    spans.duration.push(length);
  }

  /** Hands over what was recorded, and starts afresh. */
  take(): TaskTrace {
    const { spans, device } = this;
    const trace = { names: [...this.names.keys()], spans, ...(device && { device }) };
    this.device = undefined;
    this.names = new Map();
    this.spans = emptySpans();
    this.open = [];
    return trace;
  }
}
