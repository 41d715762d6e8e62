/** What a PyTorch trace says of its GPUs, counted as the events pass. Times are nanoseconds. */
import { median, sum } from "../../../analysis/statistics";
import type { Gpu } from "../answer";

export type DeviceWork = "kernel" | "copy" | "fill";

export const LAUNCH = /^(cuda|cu|hip)\w*Launch(?!Host)/;
export const COPY = /^(cuda|cu|hip)Memcpy|^Memcpy /;
const WAIT = /^(cuda|cu|hip)\w*Synchronize/;
const COLLECTIVE = /^(void )?[nr]ccl/i;

/** A call this long, that is not a wait or a copy, is loading or initialising something. */
const SETUP_CALL = 50e6;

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
  private launchCalls = 0;

  addWork(
    id: unknown,
    work: DeviceWork,
    name: string,
    start: number,
    length: number,
    bytes: unknown,
  ): void {
    let device = this.devices.get(id);
    if (!device) {
      device = { kernels: new Intervals(), computing: new Intervals(), anything: new Intervals() };
      this.devices.set(id, device);
    }
    device.anything.add(start, length);
    if (work === "copy" && /HtoD|DtoH/.test(name)) {
      this.copies.count++;
      this.copies.time += length;
      const size = Number.isSafeInteger(bytes) ? Math.max(0, Number(bytes)) : 0;
      this.copies[name.includes("HtoD") ? "bytesUp" : "bytesDown"] += size;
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

  addRuntimeCall(name: string, length: number): void {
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
      copies: { ...this.copies, time: this.copies.time / 1e9 },
      waits: { ...this.waits, time: this.waits.time / 1e9 },
      setup: slowestSetup && {
        name: slowestSetup[0].slice(0, 80),
        time: sum(this.setup.values()) / 1e9,
      },
    };
  }
}
