import type { Trial } from "../../../engine/benchmark/contestants";
import type { GpuStatus } from "../../../engine/gpu/adapter";
import type { Tracer } from "../../../engine/tracer";
import type { Slice } from "../scan/slice";
import type { Sums } from "../statistics/sums";
import type { GpuSpec, GpuVariants } from "./gpu";
import type { ScriptResult, ScriptVariant, VariantRunner } from "./runner";

/** What a worker can be asked to do with a slice. */
export class VariantTasks {
  private runner!: VariantRunner;
  private slice!: Slice;
  private gpu!: GpuVariants;

  constructor(protected readonly tracer: Tracer) {}

  async loadSlice(slice: Slice): Promise<void> {
    const { VariantRunner } = await import("./runner");
    this.slice = slice;
    this.runner = new VariantRunner(slice, this.tracer);
  }

  script(variant: ScriptVariant, repeats: number, all: boolean): ScriptResult {
    return this.runner.script(variant, repeats, all);
  }

  tuned(from: number, to: number): Sums[] {
    return this.runner.tuned(from, to);
  }

  nearestPair(tuned: boolean, sites: number, repeats: number): number {
    return this.runner.nearestPair(tuned, sites, repeats);
  }

  async gpuStatus(): Promise<GpuStatus> {
    const { GpuVariants } = await import("./gpu");
    this.gpu ??= new GpuVariants(this.tracer);
    return this.gpu.gpuStatus();
  }

  /** Prepares a GPU variant on the first sites, and runs it once. */
  async tryOnGpu(id: GpuSpec["id"], sites: number): Promise<Trial<number[]> & { key: number }> {
    const key = await this.gpu.prepare({ id, slice: this.slice, sites });
    return { key, ...(await this.gpu.trial(key)) };
  }

  repeatOnGpu(key: number, repeats: number): Promise<void> {
    return this.gpu.repeat(key, repeats);
  }
}
