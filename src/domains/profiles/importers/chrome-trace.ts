/** Chrome's trace events, as browsers and PyTorch write them. `ts` and `dur` are microseconds. */
import { withoutAddress } from "../../../analysis/library";
import type { ByteSource } from "../../../io/source";
import { formatCount, plural, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { withoutPrivateText } from "../privacy";
import { FrameTable, fromLanes, type Profile } from "../profile";
import { GpuTally, type DeviceWork, type GpuArgs } from "./gpu-tally";
import { OperandSizes } from "./operand-sizes";
import { possibleSpans, type IsPossible } from "./possible-spans";
import { readEvents, type Reading } from "./trace-events";
import { readSamples } from "./trace-samples";
import { BEGIN, END, TraceThread, type Repairs } from "./trace-thread";

const MAX_SPANS = 30_000_000;
const MAX_THREADS = 100_000;

type TraceEvent = Partial<
  Record<"ph" | "cat" | "name" | "pid" | "tid" | "ts" | "dur" | "tdur", unknown>
> & { args?: (GpuArgs & Partial<Record<"name" | "filename" | "Input Dims", unknown>>) | null };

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

class TraceReader {
  private readonly table: FrameTable;
  private readonly gpu = new GpuTally();
  private readonly operands = new OperandSizes();
  private readonly threads = new Map<string, { pid: string; tid: string; thread: TraceThread }>();
  private readonly names = new Map<string, string>();
  private readonly isPython: boolean[] = [];
  private readonly impossible = { count: 0, named: [] as string[] };
  private latest?: { pid: unknown; tid: unknown; thread: TraceThread };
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

  private threadOf({ pid, tid }: TraceEvent, device: boolean): TraceThread {
    const { latest } = this;
    if (latest && latest.pid === pid && latest.tid === tid && latest.thread.device === device) {
      return latest.thread;
    }
    const key = `${device}\0${idOf(pid)}\0${idOf(tid)}`;
    let entry = this.threads.get(key);
    if (!entry) {
      if (this.threads.size === MAX_THREADS)
        this.fail(`the limit is ${plural(MAX_THREADS, "thread")}.`);
      entry = { pid: idOf(pid), tid: idOf(tid), thread: new TraceThread(device) };
      this.threads.set(key, entry);
    }
    this.latest = { pid, tid, thread: entry.thread };
    return entry.thread;
  }

  take(value: unknown): void {
    this.events++;
    if (typeof value !== "object" || value === null) this.fail("an event must be an object.");
    const event: TraceEvent = value;
    const { ph, name, pid, tid, args } = event;
    if (ph === "X" || ph === "B" || ph === "E") this.takeSpan(event);
    else if (ph === "b" || ph === "S") this.asynchronous++;
    else if (ph === "M" && typeof args?.name === "string") {
      if (name === "process_name") this.names.set(idOf(pid), args.name.trim());
      if (name === "thread_name") this.names.set(`${idOf(pid)}\0${idOf(tid)}`, args.name.trim());
    }
  }

  private takeSpan(event: TraceEvent): void {
    const category = CATEGORIES.get(event.cat);
    if (category === "skip") return;
    const time = microseconds(event.ts);
    if (Number.isNaN(time)) this.fail('its "ts" is not a time.');
    const written = event.ph === "X" ? (event.dur ?? event.tdur ?? -1) : 0;
    let length = Math.round(microseconds(written) * 1000);
    if (Number.isNaN(length)) this.fail('its "dur" is not a time.');
    const name = withoutAddress((typeof event.name === "string" && event.name) || "(unnamed)");
    const args = event.args ?? {};
    const onDevice =
      category !== undefined &&
      category !== "runtime" &&
      event.ph === "X" &&
      DEVICE_ARGS.some((key) => key in Object(args));
    if (this.isPossible && !this.isPossible(time, Math.max(0, length), onDevice)) {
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

    if (category === "runtime") this.gpu.addRuntimeCall(name, length, args);
    else if (onDevice) this.gpu.addWork(idOf(event.pid), category, name, start, length, args);
    this.operands.add(name, args["Input Dims"]);
    this.isSampled ||= event.cat === "py-spy";
    const thread = this.threadOf(event, onDevice);
    if (event.ph === "E") return thread.add(0, start, END);
    const frame = this.table.numberOf(name, this.isSampled ? idOf(args.filename) : undefined);
    this.isPython[frame] = event.cat === "python_function";
    thread.add(frame, start, event.ph === "B" ? BEGIN : length);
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
  const take = (event: unknown): void => reader.take(event);
  const reading = readEvents(source, take);
  // Only the whole trace shows which spans are impossible, and few traces have any.
  const isPossible = reader.testOfSpans();
  if (!isPossible) return reader.finish(reading);
  reader = new TraceReader(source, isPossible);
  return reader.finish(readEvents(source, take));
}
