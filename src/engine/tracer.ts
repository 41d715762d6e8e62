import type { Spans } from "../report/schema";
import { emptySpans } from "../report/timeline";

/** Spans of one task, with the names that their `frame` column points into. */
export interface TaskTrace {
  names: string[];
  spans: Spans;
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
  private readonly offset: number;

  constructor(origin: number) {
    this.offset = performance.timeOrigin - origin;
  }

  private seconds(): number {
    return Math.max(0, Math.round((this.offset + performance.now()) * 1e3) / 1e6);
  }

  enter(name: string): void {
    const frame = this.names.get(name) ?? this.names.size;
    this.names.set(name, frame);
    this.spans.depth.push(this.open.length);
    this.open.push(this.spans.frame.length);
    this.spans.frame.push(frame);
    this.spans.calls.push(1);
    this.spans.duration.push(0);
    this.spans.start.push(this.seconds());
  }

  leave(): void {
    const row = this.open.pop();
    if (row === undefined) throw new Error("leave() without enter()");
    this.spans.duration[row] = Math.round((this.seconds() - this.spans.start[row]) * 1e6) / 1e6;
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

  /** Hands over what was recorded, and starts afresh. */
  take(): TaskTrace {
    const trace = { names: [...this.names.keys()], spans: this.spans };
    this.names = new Map();
    this.spans = emptySpans();
    this.open = [];
    return trace;
  }
}
