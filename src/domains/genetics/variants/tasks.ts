import {
  BenchmarkTasks,
  type Runnable,
  type VariantContext,
} from "../../../engine/benchmark/tasks";
import type { Slice } from "../scan/slice";
import type { Result, Spec, VariantRunner } from "./runner";

/** The workers' side of timing the variants. Their kernels load only once one is asked for. */
export class VariantTasks extends BenchmarkTasks<Spec, Result> {
  private slice!: Slice;
  /** By number of sites. The variants on the same sites share one copy of them in WASM memory. */
  private readonly runners = new Map<number, VariantRunner>();

  loadSlice(slice: Slice): void {
    this.slice = slice;
    this.runners.clear();
  }

  protected async prepareVariant(spec: Spec, context: VariantContext): Promise<Runnable<Result>> {
    const { VariantRunner } = await import("./runner");
    const { sites } = spec;
    const { matrix, bounds } = this.slice;
    const first = { matrix: matrix.subarray(0, sites * bounds[4]), sites, bounds };
    const runner = this.runners.get(sites) ?? new VariantRunner(first, this.tracer);
    this.runners.set(sites, runner);
    return runner.prepare(spec, context);
  }
}
