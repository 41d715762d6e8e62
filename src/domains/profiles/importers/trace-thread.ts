/** One thread's events, which come in any order, and the lane that they nest into. Times are nanoseconds. */
import { copiedInto } from "../../../analysis/lists";
import type { ProfileLane } from "../profile";

export interface Repairs {
  /** Spans that outlasted the one they began in. */
  clipped: number;
  unclosed: number;
  unopened: number;
}

/** The length of a `B` event until its `E` is found, and the length that marks an `E`. */
export const [BEGIN, END] = [-1, -2];

/** A Python call that outlasts the span around it by less than this is one that ended an annotation. */
const EXIT_CALL = 1e6;

export class TraceThread {
  size = 0;
  private hasMarks = false;
  private frame = new Uint32Array(16);
  private start = new Float64Array(16);
  private length = new Float64Array(16);

  /** `device` marks a GPU stream. */
  constructor(readonly device: boolean) {}

  add(frame: number, start: number, length: number): void {
    if (this.size === this.frame.length) {
      this.frame = copiedInto(new Uint32Array(2 * this.size), this.frame);
      this.start = copiedInto(new Float64Array(2 * this.size), this.start);
      this.length = copiedInto(new Float64Array(2 * this.size), this.length);
    }
    this.hasMarks ||= length < 0;
    this.frame[this.size] = frame;
    this.start[this.size] = start;
    this.length[this.size++] = length;
  }

  /** A `B` or an `E` has no length yet. */
  forEach(visit: (start: number, length: number) => void): void {
    for (let row = 0; row < this.size; row++) visit(this.start[row], Math.max(0, this.length[row]));
  }

  private rowsWhere(test: (length: number) => boolean): Uint32Array {
    const rows = new Uint32Array(this.size);
    let count = 0;
    for (let row = 0; row < this.size; row++) if (test(this.length[row])) rows[count++] = row;
    return rows.subarray(0, count);
  }

  /** An `E` closes the latest open `B`. One that is never closed lasts until `traceEnd`. */
  private pairUp(traceEnd: number, repairs: Repairs): void {
    const { start, length } = this;
    const open: number[] = [];
    const marks = this.rowsWhere((each) => each < 0);
    for (const row of sorted(marks, (a, b) => start[a] - start[b] || a - b)) {
      const begin = length[row] === END ? open.pop() : undefined;
      if (length[row] === BEGIN) open.push(row);
      else if (begin === undefined) repairs.unopened++;
      else length[begin] = start[row] - start[begin];
    }
    for (const row of open) length[row] = traceEnd - start[row];
    repairs.unclosed += open.length;
  }

  /**
   * An overlap of up to `slack` is the timestamps' rounding, and is not worth reporting.
   * `isPython` marks, by frame, the calls that PyTorch's tracer of Python recorded.
   */
  toLane(
    name: string,
    { from, to, slack }: Record<"from" | "to" | "slack", number>,
    repairs: Repairs,
    isPython: readonly boolean[],
  ): ProfileLane {
    if (this.hasMarks) this.pairUp(to, repairs);
    const { start, length } = this;
    const order = sorted(
      this.rowsWhere((each) => each >= 0),
      (a, b) => start[a] - start[b] || length[b] - length[a] || a - b,
    );
    const lane = {
      name,
      device: this.device,
      frame: new Uint32Array(order.length),
      depth: new Uint32Array(order.length),
      start: new Float64Array(order.length),
      duration: new Float64Array(order.length),
      calls: new Uint8Array(order.length).fill(1),
    };
    const ends: number[] = [];
    const open: number[] = [];
    for (let at = 0, now = from; at < order.length; at++) {
      const row = order[at];
      now = Math.max(now, start[row]);
      let end = Math.max(now, start[row] + length[row]);
      while (ends.length > 0) {
        const room = ends[ends.length - 1];
        const overlaps = room - now > slack;
        if (now < room && end <= room) break;
        // A record_function begins inside the call of __enter__, and ends inside that of __exit__.
        const outer = open[ends.length - 1];
        const isAnnotation = isPython[lane.frame[outer]] && !isPython[this.frame[row]];
        if (overlaps && isAnnotation && room - now < end - room) {
          lane.duration[outer] = (now - from) / 1e9 - lane.start[outer];
          ends.pop();
          continue;
        }
        // On a thread the later span is a call, and loses its end. On a stream it loses its start.
        if (overlaps && end - room > (isPython[this.frame[row]] ? EXIT_CALL : slack))
          repairs.clipped++;
        if (overlaps && !this.device) end = room;
        else {
          now = Math.max(now, room);
          ends.pop();
        }
      }
      lane.frame[at] = this.frame[row];
      lane.depth[at] = ends.length;
      lane.start[at] = (now - from) / 1e9;
      lane.duration[at] = (end - now) / 1e9;
      open[ends.push(end) - 1] = at;
    }
    return lane;
  }
}

/** Most traces are in order already, which is much quicker to see than to sort. */
function sorted(rows: Uint32Array, compare: (a: number, b: number) => number): Uint32Array {
  for (let at = 1; at < rows.length; at++) {
    if (compare(rows[at - 1], rows[at]) > 0) return rows.sort(compare);
  }
  return rows;
}
