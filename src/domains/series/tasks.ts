import { BenchmarkTasks, type Runnable, type VariantContext } from "../../engine/benchmark/tasks";
import type { Spec } from "./benchmark";
import { asWritten, tuned } from "./cpu";
import { onGpu } from "./gpu/launches";
import type { Floats } from "./paths";

export class Tasks extends BenchmarkTasks<Spec, Floats> {
  protected async prepareVariant(
    { id, problem }: Spec,
    context: VariantContext,
  ): Promise<Runnable<Floats>> {
    if (id === "as-written") return asWritten(problem, context);
    if (id === "tuned" || id === "tuned-workers") return tuned(problem, context);
    return onGpu(id, problem, context);
  }
}
