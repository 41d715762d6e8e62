import { largest, sum } from "../../analysis/statistics";
import type { DeviceSpan } from "../tracer";

/** One submission: a compute pass of `calls` dispatches. */
export interface Pass {
  name: string;
  calls: number;
  /** On the host's clock. */
  submitted: number;
}

/** Two queries each, and WebGPU allows 4,096 in a set. */
const PASSES_PER_SET = 2048;
const PASS_BYTES = 16;
/** A finer step is the counter's own tick. */
const COARSE_SECONDS = 1e-6;
/** The share of the kernels' time that rounding may add or take away. */
const MOST_ROUNDING = 0.1;
/** The host's clock is rounded too. */
const HOST_SLACK_SECONDS = 0.002;

/**
 * The device's clock has an origin of its own. It is set as early as it can be without any pass
 * starting before it was submitted: lengths and gaps are measured, and the offset is a bound.
 */
export function alignPasses(passes: readonly Pass[], nanoseconds: BigInt64Array): DeviceSpan[] {
  const at = (query: number): number => Number(nanoseconds[query] - nanoseconds[0]) / 1e9;
  const origin = largest(passes.map(({ submitted }, pass) => submitted - at(2 * pass)));
  return passes.map(({ name, calls }, pass) => ({
    name,
    calls,
    start: origin + at(2 * pass),
    duration: at(2 * pass + 1) - at(2 * pass),
  }));
}

const commonDivisor = (a: bigint, b: bigint): bigint => (b === 0n ? a : commonDivisor(b, a % b));

/**
 * Why these timestamps, a start and an end for each pass, cannot be trusted. WebGPU lets a device
 * reset its counter, and a browser round it: Chrome does so to 65.5 µs. All the passes lay within
 * `hostSeconds`.
 */
export function flawIn(nanoseconds: BigInt64Array, hostSeconds: number): string | undefined {
  const stamps = [...nanoseconds];
  if (stamps.length === 0) return undefined;
  if (stamps.includes(0n)) return "were zero";
  const starts = stamps.filter((_, query) => query % 2 === 0);
  const lengths = starts.map((start, pass) => Number(stamps[2 * pass + 1] - start) / 1e9);
  const goesBack = starts.some((start, pass) => pass > 0 && start < starts[pass - 1]);
  if (goesBack || lengths.some((length) => length < 0)) return "were reset";
  const span = Number(stamps[stamps.length - 1] - stamps[0]) / 1e9;
  if (span > 1.1 * hostSeconds + HOST_SLACK_SECONDS) return "ran ahead of the host's clock";
  const total = sum(lengths);
  const step = Math.abs(Number(stamps.reduce(commonDivisor))) / 1e9;
  // Stamps that are all the same have themselves as their divisor.
  if (span === 0) return "did not advance";
  const isRough = step >= COARSE_SECONDS && step * lengths.length > MOST_ROUNDING * total;
  return isRough || total === 0 ? "were rounded too coarsely for such short kernels" : undefined;
}

/** The passes on the host's timeline, or else why the device's clock cannot place them. */
export type Reading = { spans: DeviceSpan[] } | { flaw: string };

/** Times compute passes with timestamp queries. */
export class DeviceClock {
  private readonly sets: { queries: GPUQuerySet; resolved: GPUBuffer; readable: GPUBuffer }[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly hostSeconds: () => number,
  ) {}

  /** For the pass with this number, counted from the last reading. */
  writesFor(pass: number): GPUComputePassTimestampWrites {
    const { device } = this;
    const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const size = PASSES_PER_SET * PASS_BYTES;
    const set = (this.sets[Math.floor(pass / PASSES_PER_SET)] ??= {
      queries: device.createQuerySet({ type: "timestamp", count: 2 * PASSES_PER_SET }),
      resolved: device.createBuffer({ size, usage: QUERY_RESOLVE | COPY_SRC }),
      readable: device.createBuffer({ label: "timestamps", size, usage: MAP_READ | COPY_DST }),
    });
    const first = 2 * (pass % PASSES_PER_SET);
    return {
      querySet: set.queries,
      beginningOfPassWriteIndex: first,
      endOfPassWriteIndex: first + 1,
    };
  }

  /** Adds the copies to `encoder`. Call what it returns once that has been submitted. */
  read(passes: readonly Pass[], encoder: GPUCommandEncoder): () => Promise<Reading> {
    const parts = this.sets
      .slice(0, Math.ceil(passes.length / PASSES_PER_SET))
      .map((set, index) => {
        const count = Math.min(PASSES_PER_SET, passes.length - index * PASSES_PER_SET);
        encoder.resolveQuerySet(set.queries, 0, 2 * count, set.resolved, 0);
        encoder.copyBufferToBuffer(set.resolved, 0, set.readable, 0, count * PASS_BYTES);
        return { readable: set.readable, bytes: count * PASS_BYTES };
      });
    return async () => {
      const nanoseconds = new BigInt64Array(2 * passes.length);
      await Promise.all(
        parts.map(async ({ readable, bytes }, index) => {
          await readable.mapAsync(GPUMapMode.READ, 0, bytes);
          const part = new BigInt64Array(readable.getMappedRange(0, bytes));
          nanoseconds.set(part, 2 * index * PASSES_PER_SET);
          readable.unmap();
        }),
      );
      const flaw = flawIn(nanoseconds, this.hostSeconds() - passes[0]?.submitted);
      return flaw ? { flaw } : { spans: alignPasses(passes, nanoseconds) };
    };
  }
}
