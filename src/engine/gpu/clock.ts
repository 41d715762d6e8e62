import { largest } from "../../analysis/statistics";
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
    // A counter that was reset in between gives a negative length.
    duration: Math.max(0, at(2 * pass + 1) - at(2 * pass)),
  }));
}

/** Times compute passes with timestamp queries. */
export class DeviceClock {
  private readonly sets: { queries: GPUQuerySet; resolved: GPUBuffer; readable: GPUBuffer }[] = [];

  constructor(private readonly device: GPUDevice) {}

  /** For the pass with this number, counted from the last reading. */
  writesFor(pass: number): GPUComputePassTimestampWrites {
    const { device } = this;
    const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const size = PASSES_PER_SET * PASS_BYTES;
    const set = (this.sets[Math.floor(pass / PASSES_PER_SET)] ??= {
      queries: device.createQuerySet({ type: "timestamp", count: 2 * PASSES_PER_SET }),
      resolved: device.createBuffer({ size, usage: QUERY_RESOLVE | COPY_SRC }),
      readable: device.createBuffer({ size, usage: MAP_READ | COPY_DST }),
    });
    const first = 2 * (pass % PASSES_PER_SET);
    return {
      querySet: set.queries,
      beginningOfPassWriteIndex: first,
      endOfPassWriteIndex: first + 1,
    };
  }

  /** Adds the copies to `encoder`. Call what it returns once that has been submitted. */
  read(passes: readonly Pass[], encoder: GPUCommandEncoder): () => Promise<DeviceSpan[]> {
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
      return alignPasses(passes, nanoseconds);
    };
  }
}
