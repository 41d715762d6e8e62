/** Runs calls through the library with every read traced. */
import { sum } from "../../../analysis/statistics";
import { now, Tracer, type TaskTrace } from "../../../engine/tracer";
import type { ByteSource } from "../../../io/source";
import { roundToDigits } from "../../../report/format";
import type { Workload } from "../answer";
import { Bins } from "../survey/bins";
import type { Call } from "./calls";
import { Library, type Observer } from "./library";

type Measured = Omit<Workload, "kind" | "path" | "pattern" | "partial" | "yardstick">;

/** What the library reads to find a chunk. Anything else that it reads while getting values is values. */
const INDEX_BLOCK =
  /^(TREE|HEAP|SNOD|OHDR|OCHK|BT(HD|IN|LF)|FA(HD|DB)|EA(HD|IB|SB|DB)|FRHP|FH[ID]B)/;

class ReadTracer implements Observer {
  readonly totals = { reads: 0, bytesRead: 0, coldReads: 0, coldBytes: 0 };
  readonly bins: Bins;
  private readonly seen = new Set<number>();
  /** Getting values repeats the look-up, and not all of its reads have a signature. */
  private readonly lookedUp = new Set<number>();
  private current: { name: string; filtered: boolean } | null = null;
  private isDecoding = false;

  constructor(
    private readonly source: ByteSource,
    private readonly tracer: Tracer,
  ) {
    this.bins = new Bins(source.size);
  }

  step<T>(name: "look-up" | "values", filtered: boolean, work: () => T): T {
    this.current = { name, filtered };
    return this.tracer.span(name, () => {
      try {
        return work();
      } finally {
        this.endDecoding();
        this.current = null;
      }
    });
  }

  private endDecoding(): void {
    if (this.isDecoding) this.tracer.leave();
    this.isDecoding = false;
  }

  /** What passes between a read of values and the next read is the library decoding them. */
  around = (offset: number, read: () => number): number => {
    const { current, totals, tracer, source } = this;
    if (!current) return read();
    this.endDecoding();
    if (current.name === "look-up") this.lookedUp.add(offset);
    const isValues =
      !this.lookedUp.has(offset) &&
      !INDEX_BLOCK.test(String.fromCharCode(...source.read(offset, 4)));
    const bytes = tracer.span(isValues ? "reading" : "metadata", read);
    totals.reads++;
    totals.bytesRead += bytes;
    this.bins.add(offset, bytes);
    if (this.seen.size < this.seen.add(offset).size) {
      totals.coldReads++;
      totals.coldBytes += bytes;
    }
    this.isDecoding = isValues;
    if (isValues) tracer.enter(current.filtered ? "decoding" : "copying");
    return bytes;
  };
}

function secondsIn({ names, spans }: TaskTrace, ...steps: string[]): number {
  const seconds = spans.duration.filter((_, row) => steps.includes(names[spans.frame[row]]));
  return roundToDigits(sum(seconds), 3);
}

/**
 * A first pass warms the code and the file's cache. The traced one has a fresh handle, and its spans
 * count from `start` seconds.
 */
export async function traceCalls(
  source: ByteSource,
  label: string,
  calls: readonly Call[],
  start: number,
): Promise<{ measured: Measured; trace: TaskTrace }> {
  const warm = await Library.open(source);
  warm.perform(calls);
  warm.close();

  const tracer = new Tracer(now() - 1000 * start);
  const reads = new ReadTracer(source, tracer);
  const library = await Library.open(source, reads);
  const done = tracer.span(label, () => library.perform(calls));
  library.close();
  const trace = tracer.take();
  const measured = {
    calls: Math.max(1, done),
    seconds: secondsIn(trace, label),
    readSeconds: secondsIn(trace, "reading", "metadata"),
    decodeSeconds: secondsIn(trace, "decoding"),
    bytesWanted: library.wanted,
    ...reads.totals,
    map: reads.bins.values(),
  };
  return { measured, trace };
}

/** A second pass on one handle, which is how a trial's variants are timed. Its spans count from `start`. */
export async function tracePass(
  source: ByteSource,
  label: string,
  calls: readonly Call[],
  start: number,
): Promise<TaskTrace> {
  const tracer = new Tracer(now());
  const library = await Library.open(source, new ReadTracer(source, tracer));
  library.perform(calls);
  tracer.take();
  tracer.span(label, () => library.perform(calls));
  library.close();
  const { names, spans } = tracer.take();
  const shift = start - spans.start[0];
  return {
    names,
    spans: { ...spans, start: spans.start.map((at) => roundToDigits(at + shift, 9)) },
  };
}
