/** Chrome's trace events, as browsers and PyTorch write them. `ts` and `dur` are microseconds. */
import { withoutAddress } from "../../../analysis/library";
import type { ByteSource } from "../../../io/source";
import { formatCount, plural, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { withoutPrivateText } from "../privacy";
import { FrameTable, fromLanes, type Profile } from "../profile";
import type { Scanned } from "./event-scanner";
import { COPY, GpuTally, type DeviceWork, type GpuArgs } from "./gpu-tally";
import { ELEMENTWISE, OperandSizes } from "./operand-sizes";
import { possibleSpans, type IsPossible } from "./possible-spans";
import { readEvents, type EventSink, type Reading } from "./trace-events";
import { readSamples } from "./trace-samples";
import { BEGIN, END, TraceThread, type Repairs } from "./trace-thread";

const MAX_SPANS = 30_000_000;
const MAX_THREADS = 100_000;

type Args = GpuArgs & Partial<Record<"name" | "filename" | "Input Dims", unknown>>;
type TraceEvent = Partial<
  Record<"ph" | "cat" | "name" | "pid" | "tid" | "ts" | "dur" | "tdur", unknown>
> & { args?: Args | null };

const NO_ARGS: Args = {};

/** PyTorch's categories, old and new. What is skipped repeats the time of other spans. */
const CATEGORIES = new Map<unknown, DeviceWork | "runtime" | "skip">([
  ["Kernel", "kernel"],
  ["kernel", "kernel"],
  ["Memcpy", "copy"],
  ["gpu_memcpy", "copy"],
  ["Memset", "fill"],
  ["gpu_memset", "fill"],
  ["Runtime", "runtime"],
  ["cuda_runtime", "runtime"],
  ["cuda_driver", "runtime"],
  ["xpu_runtime", "runtime"],
  ["Trace", "skip"],
  ["gpu_user_annotation", "skip"],
  ["cuda_sync", "skip"],
]);

/** Other tools have a category named "kernel" too, but give it none of these. */
const DEVICE_ARGS = ["stream", "sycl queue", "correlation"];

/** Some writers quote their numbers. */
function microseconds(value: unknown): number {
  const number = typeof value === "string" && value !== "" ? Number(value) : value;
  return typeof number === "number" && Math.abs(number) < 1e30 ? number : NaN;
}

const idOf = (value: unknown): string => (typeof value === "object" ? "" : String(value ?? ""));

const nanosecondsFrom = (origin: number, time: number): number =>
  Math.round((time - origin) * 1000);

/** What follows from an event without its times and the values of its `args`. */
class Kind {
  readonly role: "span" | "asynchronous" | "metadata" | "none";
  /** The length that stands for a `B` or an `E`. */
  readonly mark?: number;
  readonly name: string;
  readonly pid: string;
  readonly tid: string;
  readonly work?: DeviceWork;
  readonly isRuntime: boolean;
  readonly isPython: boolean;
  readonly isSampled: boolean;
  readonly hasOperands: boolean;
  readonly readsArgs: boolean;
  /** Looked up for the first span that counts. */
  thread?: TraceThread;
  frame?: number;

  constructor({ ph, cat, name, pid, tid, args }: TraceEvent) {
    const category = CATEGORIES.get(cat);
    const has = (key: string): boolean => key in Object(args);
    if (ph === "X" || ph === "B" || ph === "E") this.role = category === "skip" ? "none" : "span";
    else this.role = ph === "b" || ph === "S" ? "asynchronous" : ph === "M" ? "metadata" : "none";
    this.mark = ph === "B" ? BEGIN : ph === "E" ? END : undefined;
    this.name = withoutAddress((typeof name === "string" && name) || "(unnamed)");
    this.pid = idOf(pid);
    this.tid = idOf(tid);
    const isWork = category && category !== "runtime" && category !== "skip";
    this.work = isWork && ph === "X" && DEVICE_ARGS.some(has) ? category : undefined;
    this.isRuntime = category === "runtime";
    this.isPython = cat === "python_function";
    this.isSampled = cat === "py-spy";
    this.hasOperands = has("Input Dims") && ELEMENTWISE.test(this.name);
    const isCopy = category === "copy" || (category !== undefined && COPY.test(this.name));
    this.readsArgs = isCopy || this.isSampled;
  }
}

class TraceReader implements EventSink {
  private readonly table: FrameTable;
  private readonly gpu = new GpuTally();
  private readonly operands = new OperandSizes();
  private readonly threads = new Map<string, { pid: string; tid: string; thread: TraceThread }>();
  private readonly names = new Map<string, string>();
  private readonly isPython: boolean[] = [];
  private readonly impossible = { count: 0, named: [] as string[] };
  private latest?: { pid: string; tid: string; thread: TraceThread };
  /** By the scanner's numbers. */
  private readonly kinds: Kind[] = [];
  /** A whole microsecond near the start. Nanoseconds from it are exact in a double. */
  private origin = NaN;
  private from = Infinity;
  private to = -Infinity;
  private hasFractions = false;
  /** py-spy's spans are runs of samples, not calls. */
  private isSampled = false;
  private events = 0;
  private spans = 0;
  private asynchronous = 0;
  private endless = 0;

  constructor(
    private readonly source: ByteSource,
    private readonly isPossible?: IsPossible,
  ) {
    this.table = new FrameTable(source.name);
  }

  private fail(cause: string): never {
    throw fileError(this.source.name, `event ${formatCount(this.events)}`, cause);
  }

  private threadOf({ pid, tid, work }: Kind): TraceThread {
    const device = work !== undefined;
    const { latest } = this;
    if (latest?.pid === pid && latest.tid === tid && latest.thread.device === device)
      return latest.thread;
    const key = `${device}\0${pid}\0${tid}`;
    let entry = this.threads.get(key);
    if (!entry) {
      if (this.threads.size === MAX_THREADS)
        this.fail(`the limit is ${plural(MAX_THREADS, "thread")}.`);
      entry = { pid, tid, thread: new TraceThread(device) };
      this.threads.set(key, entry);
    }
    this.latest = entry;
    return entry.thread;
  }

  take(value: unknown, known?: Kind): void {
    this.events++;
    if (typeof value !== "object" || value === null) this.fail("an event must be an object.");
    const event: TraceEvent = value;
    const kind = known ?? new Kind(event);
    const args = event.args ?? NO_ARGS;
    if (kind.role === "span") {
      const written = kind.mark ? 0 : (event.dur ?? event.tdur ?? -1);
      this.takeSpan(kind, microseconds(event.ts), microseconds(written), args);
    } else if (kind.role === "asynchronous") this.asynchronous++;
    else if (kind.role === "metadata" && typeof args.name === "string") {
      if (event.name === "process_name") this.names.set(kind.pid, args.name.trim());
      if (event.name === "thread_name")
        this.names.set(`${kind.pid}\0${kind.tid}`, args.name.trim());
    }
  }

  takeScanned({ kinds, times, lengths, event }: Scanned): void {
    for (let row = 0; row < kinds.length; row++) {
      const kind = kinds[row] < 0 ? undefined : (this.kinds[kinds[row]] ??= new Kind(event(row)));
      const length = kind?.mark ? 0 : lengths[row];
      if (kind?.role === "span" && times[row] + length >= 0 && !this.needsArgs(kind)) {
        this.events++;
        this.takeSpan(kind, times[row], length, NO_ARGS);
      } else if (kind?.role === "none" || kind?.role === "asynchronous") this.take(NO_ARGS, kind);
      else this.take(event(row), kind);
    }
  }

  private needsArgs({ readsArgs, hasOperands }: Kind): boolean {
    return readsArgs || this.isSampled || (hasOperands && this.operands.hasRoom);
  }

  private takeSpan(kind: Kind, time: number, written: number, args: Args): void {
    const { name, work } = kind;
    if (Number.isNaN(time)) this.fail('its "ts" is not a time.');
    let length = Math.round(written * 1000);
    if (Number.isNaN(length)) this.fail('its "dur" is not a time.');
    if (this.isPossible && !this.isPossible(time, Math.max(0, length), work !== undefined)) {
      if (this.impossible.count++ < 3)
        this.impossible.named.push(
          `${quote(withoutPrivateText(name))} (event ${formatCount(this.events)})`,
        );
      return;
    }
    if (++this.spans > MAX_SPANS)
      this.fail(`the limit is ${plural(MAX_SPANS, "span")}. Record a few steps only.`);
    if (length < 0) this.endless++;
    length = Math.max(0, length);

    if (this.spans === 1) this.origin = Math.floor(time);
    this.hasFractions ||= !Number.isInteger(time);
    const start = nanosecondsFrom(this.origin, time);
    this.from = Math.min(this.from, start);
    this.to = Math.max(this.to, start + length);

    if (kind.isRuntime) this.gpu.addRuntimeCall(name, length, args);
    else if (work) this.gpu.addWork(kind.pid, work, name, start, length, args);
    if (kind.hasOperands) this.operands.add(args["Input Dims"]);
    this.isSampled ||= kind.isSampled;
    const thread = (kind.thread ??= this.threadOf(kind));
    if (kind.mark === END) return thread.add(0, start, END);
    const frame = this.isSampled
      ? this.table.numberOf(name, idOf(args.filename))
      : (kind.frame ??= this.table.numberOf(name));
    this.isPython[frame] = kind.isPython;
    thread.add(frame, start, kind.mark ?? length);
  }

  /** If the trace has impossible spans, the test by which a second reading leaves them out, given their `ts`. */
  testOfSpans(): IsPossible | undefined {
    const { origin, from, to } = this;
    const threads = Array.from(this.threads.values(), ({ thread }) => thread);
    const isPossible = possibleSpans(threads, to - from, nanosecondsFrom(origin, 0));
    return (
      isPossible &&
      ((time, length, onDevice) => isPossible(nanosecondsFrom(origin, time), length, onDevice))
    );
  }

  private nameOf(pid: string, tid: string, device: boolean, withProcess: boolean): string {
    const thread = this.names.get(`${pid}\0${tid}`);
    if (device) return `GPU ${pid} ${thread ?? (tid.startsWith("stream") ? tid : `stream ${tid}`)}`;
    const process = withProcess ? `${this.names.get(pid) ?? "Process"} ${pid}: ` : "";
    return `${process}${thread ?? `Thread ${tid}`.trim()}`;
  }

  finish({ cutShort, mended, rest }: Reading): Profile {
    const hasSamples = /"samples"\s*:\s*\[\s*\{/.test(rest) && rest.includes('"stackFrames"');
    if (hasSamples && this.spans === 0) {
      const named = new Map(Array.from(this.names, ([key, name]) => [key.split("\0")[1], name]));
      return readSamples(this.source, rest, (tid) => `${named.get(tid) ?? "Thread"} ${tid}`.trim());
    }
    const { from, to } = this;
    const repairs: Repairs = { clipped: 0, unclosed: 0, unopened: 0 };
    // Far from zero, a double cannot hold a timestamp's nanoseconds.
    const slack = this.hasFractions
      ? Math.ceil(Math.abs(this.origin) * Number.EPSILON * 1000) + 1
      : 0;
    const threads = [...this.threads.values()];
    const processes = new Set(threads.filter(({ thread }) => !thread.device).map(({ pid }) => pid));
    const lanes = threads
      .map(({ pid, tid, thread }) =>
        thread.toLane(
          this.nameOf(pid, tid, thread.device, processes.size > 1),
          { from, to, slack },
          repairs,
          this.isPython,
        ),
      )
      .filter(({ frame }) => frame.length > 0)
      .sort(
        (a, b) =>
          Number(b.device) - Number(a.device) ||
          a.name.localeCompare(b.name, "en", { numeric: true }),
      );
    const { count: impossible, named } = this.impossible;
    const notes: [count: number, what: string][] = [
      [
        impossible,
        `had a time that the rest of the trace rules out, and did not count: ${named.join(", ")}${impossible > named.length ? ", among others" : ""}.`,
      ],
      [
        repairs.clipped,
        "overlapped a neighbour without nesting in it, and had the overlap clipped.",
      ],
      [repairs.unclosed, "never ended, and so ran to the end of the trace."],
      [repairs.unopened, "ended without having begun, and could not be drawn."],
      [this.endless, "had no duration, or a negative one, and counted as taking no time."],
      [this.asynchronous, "of the asynchronous kind belonged to no thread, and did not count."],
    ];
    const caveats = notes.flatMap(([count, what]) =>
      count > 0 ? [`${plural(count, "span")} ${what}`] : [],
    );
    if (mended.length > 0)
      caveats.push(
        `Mended: ${plural(mended.length, "event")} with text that was not valid JSON, first event ${formatCount(mended[0])}.`,
      );
    if (hasSamples)
      caveats.push(
        "The trace also holds samples, which are left out: they would count its spans' time again.",
      );
    if (cutShort)
      caveats.unshift(
        `The file is cut short after ${plural(this.events, "event")}: the rest of the run is missing.`,
      );
    const wall = Math.max(0, to - from);
    return {
      ...fromLanes(this.table, lanes, { unit: "s", counted: !this.isSampled }),
      caveats,
      details: {
        wall: wall / 1e9,
        events: this.events,
        clippedSpans: repairs.clipped,
        medianOperand: this.operands.median(),
        gpu: this.gpu.summary(wall),
      },
    };
  }
}

export function read(source: ByteSource): Profile {
  let reader = new TraceReader(source);
  const reading = readEvents(source, reader);
  // Only the whole trace shows which spans are impossible, and few traces have any.
  const isPossible = reader.testOfSpans();
  if (!isPossible) return reader.finish(reading);
  reader = new TraceReader(source, isPossible);
  return reader.finish(readEvents(source, reader));
}
