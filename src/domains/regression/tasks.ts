import { BenchmarkTasks, type Runnable, type VariantContext } from "../../engine/benchmark/tasks";
import type { Spec } from "./benchmark";
import { asWritten, tuned, type Evaluator } from "./cpu";
import { onGpu } from "./gpu/placements";
import type { Sums } from "./model";

function evaluatorFor({ id, data }: Spec, context: VariantContext): Evaluator | Promise<Evaluator> {
  if (id === "as-written") return asWritten(data, "doubled", context);
  if (id === "dependent-as-written") return asWritten(data, "saturating", context);
  if (id === "tuned" || id === "tuned-workers") return tuned(data, context);
  return onGpu(id, data, context);
}

/** A variant's result is the sums at its last point. */
export class Tasks extends BenchmarkTasks<Spec, Sums> {
  protected async prepareVariant(spec: Spec, context: VariantContext): Promise<Runnable<Sums>> {
    const { begin, evaluate } = await evaluatorFor(spec, context);
    const { points } = spec;
    let sums: Sums = [];
    return {
      async run() {
        await begin?.();
        for (const point of points) sums = await evaluate(point);
      },
      result: () => sums,
    };
  }
}
