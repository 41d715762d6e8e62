import type { Tracer } from "../../../engine/tracer";
import type { Slice } from "../scan/slice";
import type { Sums } from "../statistics/sums";
import type { ScriptResult, ScriptVariant, VariantRunner } from "./runner";

/** What a worker can be asked to do with a slice. */
export class VariantTasks {
  private runner!: VariantRunner;

  constructor(protected readonly tracer: Tracer) {}

  async loadSlice(slice: Slice): Promise<void> {
    const { VariantRunner } = await import("./runner");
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
}
