/** What a PyTorch trace says of its GPUs, counted as the events pass. Times are nanoseconds. */
import { median, sum } from "../../../analysis/statistics";
import type { Gpu } from "../answer";

export type DeviceWork = "kernel" | "copy" | "fill";

/** In the names of CUDA, ROCm and Intel's runtime. Early ROCm traces list copies and fills as kernels. */
export const LAUNCH = /^(cuda|cu|hip)\w*Launch(?!Host)|^(ur|pi)Enqueue\w*KernelLaunch/;
export const COPY =
  /^(cuda|cu|hip)Memcpy|^(ur|pi)EnqueueUSMMemcpy|^Memcpy |^Copy(Host|Device)To(Host|Device)$/;
export const FILL = /^Memset|^FillBuffer$/;
const WAIT = /^(cuda|cu|hip)\w*Synchronize|^(ur|pi)(QueueFinish|Events?Wait)$/;
/** Intel's M is memory of the host that is not pinned. */
const [UP, DOWN] = [/HtoD|HostToDevice|\b[HM]2D\b/, /DtoH|DeviceToHost|\bD2[HM]\b/];
const COLLECTIVE = /^(void )?([nr]ccl|oneccl)/i;

/** A call this long, that is not a wait or a copy, is loading or initialising something. */
const SETUP_CALL = 50e6;

/** The part of an event's `args` that is read. A copy and the call that asked for it share a `correlation`. */
export type GpuArgs = Partial<Record<"bytes" | "size" | "correlation", unknown>>;

function bytesIn(value: unknown): number {
  const bytes = typeof value === "string" ? Number(value) : value;
  return typeof bytes === "number" && Number.isSafeInteger(bytes) ? Math.max(0, bytes) : 0;
}

class Intervals {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  add(start: number, length: number): void {
    this.starts.push(start);
    this.ends.push(start + length);
  }

  /** Starts and ends can be sorted apart: a gap is wherever the nth end comes before the next start. */
  union(): number {
    const [starts, ends] = [this.starts, this.ends].map((times) => Float64Array.from(times).sort());
    let covered = 0;
    for (let at = 0; at < starts.length; at++) {
      covered += Math.min(ends[at], starts[at + 1] ?? Infinity) - starts[at];
    }
    return covered;
  }
}

type Device = Record<"kernels" | "computing" | "anything", Intervals>;

export class GpuTally {
  private readonly devices = new Map<unknown, Device>();
  private readonly lengths: number[] = [];
  private readonly kernels = new Map<string, { name: string; time: number; calls: number }>();
  private readonly setup = new Map<string, number>();
  private readonly copies = { count: 0, bytesUp: 0, bytesDown: 0, time: 0 };
  private readonly waits = { count: 0, time: 0 };
  /** ROCm gives the size on the call, which may come before the copy or after it. */
  private readonly sizesAsked = new Map<unknown, number>();
  private readonly unsized: { way: "bytesUp" | "bytesDown"; correlation: unknown }[] = [];
  private launchCalls = 0;

  addWork(
    id: unknown,
    listedAs: DeviceWork,
    name: string,
    start: number,
    length: number,
    { bytes, correlation }: GpuArgs,
  ): void {
    const work =
      listedAs !== "kernel"
        ? listedAs
        : COPY.test(name)
          ? "copy"
          : FILL.test(name)
            ? "fill"
            : "kernel";
    let device = this.devices.get(id);
    if (!device) {
      device = { kernels: new Intervals(), computing: new Intervals(), anything: new Intervals() };
      this.devices.set(id, device);
    }
    device.anything.add(start, length);
    if (work === "copy" && (UP.test(name) || DOWN.test(name))) {
      this.copies.count++;
      this.copies.time += length;
      const way = UP.test(name) ? "bytesUp" : "bytesDown";
      if (bytes === undefined) this.unsized.push({ way, correlation });
      this.copies[way] += bytesIn(bytes);
    }
    if (work !== "kernel") return;
    device.kernels.add(start, length);
    if (!COLLECTIVE.test(name)) device.computing.add(start, length);
    this.lengths.push(length);
    const kernel = this.kernels.get(name) ?? { name, time: 0, calls: 0 };
    this.kernels.set(name, kernel);
    kernel.time += length;
    kernel.calls++;
  }

  addRuntimeCall(name: string, length: number, { size, correlation }: GpuArgs): void {
    if (size !== undefined && correlation !== undefined && COPY.test(name))
      this.sizesAsked.set(correlation, bytesIn(size));
    if (LAUNCH.test(name)) this.launchCalls++;
    if (WAIT.test(name)) {
      this.waits.count++;
      this.waits.time += length;
    } else if (length >= SETUP_CALL && !COPY.test(name)) {
      this.setup.set(name, (this.setup.get(name) ?? 0) + length);
    }
  }

  /** Shares are of `wall`, averaged over the devices. */
  summary(wall: number): Gpu | undefined {
    const devices = [...this.devices.values()];
    if (devices.length === 0) return undefined;
    const shareOf = (part: keyof Device): number =>
      sum(devices.map((device) => device[part].union())) / devices.length / (wall || 1);
    const kernels = [...this.kernels.values()]
      .map((kernel) => ({ ...kernel, time: kernel.time / 1e9 }))
      .sort((a, b) => b.time - a.time);
    const copies = { ...this.copies, time: this.copies.time / 1e9 };
    for (const { way, correlation } of this.unsized)
      copies[way] += this.sizesAsked.get(correlation) ?? 0;
    const [slowestSetup] = [...this.setup].sort(([, a], [, b]) => b - a);
    return {
      devices: devices.length,
      kernels: this.lengths.length,
      launchCalls: this.launchCalls,
      medianKernel: this.lengths.length > 0 ? median(this.lengths) / 1e9 : 0,
      kernelTime: sum(this.lengths) / 1e9,
      busyShare: shareOf("kernels"),
      busyShareWithCopies: shareOf("anything"),
      busyShareWithoutNccl: shareOf("computing"),
      topKernels: kernels.slice(0, 8),
      collective: kernels
        .find(({ name }) => COLLECTIVE.test(name))
        ?.name.replace(/^void |[(<].*/g, "")
        .slice(0, 80),
      copies,
      waits: { ...this.waits, time: this.waits.time / 1e9 },
      setup: slowestSetup && {
        name: slowestSetup[0].slice(0, 80),
        time: sum(this.setup.values()) / 1e9,
      },
    };
  }
}
