import { emptySpans } from "../../analysis/timeline";
import { tooMany, type ProfileLane } from "./profile";

/** A few deep stacks, sampled in turn, could otherwise make a small file fill the memory. */
const MAX_SPANS = 10_000_000;

/** Stands in for the frames of a sample that has none, so that its time still counts. */
export const NO_STACK = "(no stack)";

/** Builds a lane from frames that open and close in time order. */
export class StackLane {
  private readonly spans = emptySpans();
  private readonly rows: number[] = [];
  private now = 0;

  constructor(private readonly file: string) {}

  get depth(): number {
    return this.rows.length;
  }

  frameAt(depth: number): number | undefined {
    return this.spans.frame[this.rows[depth]];
  }

  /** Time never runs backwards. */
  advanceTo(time: number): void {
    this.now = Math.max(this.now, time);
  }

  /** Ends the open frames, if `time` is later than now by more than `slack`. */
  idleUntil(time: number, slack: number): void {
    if (time - this.now <= slack) return;
    this.closeTo(0);
    this.now = time;
  }

  open(frame: number): void {
    const { spans, rows } = this;
    if (spans.frame.length === MAX_SPANS)
      throw tooMany(this.file, null, MAX_SPANS, "spans in one thread");
    spans.depth.push(rows.length);
    rows.push(spans.frame.length);
    spans.frame.push(frame);
    spans.start.push(this.now);
    spans.duration.push(0);
    spans.calls.push(0);
  }

  closeTo(depth: number): void {
    const { spans, rows } = this;
    for (; rows.length > depth; rows.pop()) {
      const row = rows[rows.length - 1];
      spans.duration[row] = this.now - spans.start[row];
    }
  }

  /** Frames that it shares with the last sample stay open. */
  sample(stack: readonly number[], weight: number): void {
    let shared = 0;
    while (shared < stack.length && this.frameAt(shared) === stack[shared]) shared++;
    this.closeTo(shared);
    for (let depth = shared; depth < stack.length; depth++) this.open(stack[depth]);
    this.now += weight;
  }

  /** `scale` turns the file's unit into the profile's, in which the lane begins at `origin`. */
  finish(name: string, scale = 1, origin = 0): ProfileLane {
    this.closeTo(0);
    const { frame, depth, start, duration } = this.spans;
    return {
      name,
      frame: Uint32Array.from(frame),
      depth: Uint32Array.from(depth),
      start: Float64Array.from(start).map((time) => origin + time * scale),
      duration: Float64Array.from(duration).map((time) => time * scale),
      calls: new Uint8Array(frame.length),
    };
  }
}
