import type { VariantId } from "../../domains/regression/catalogue";
import { asWritten, tuned, type Evaluator } from "../../domains/regression/cpu";
import { GPU_METHODS } from "../../domains/regression/gpu/variants";
import type { Data, Point, Sums } from "../../domains/regression/model";
import { Contestants, type Attempt, type Workshop } from "../../engine/benchmark/contestants";
import { probeCeiling } from "../../engine/ceilings/probe";

export interface Spec {
  id: VariantId;
  data: Data;
  points: Point[];
}

function evaluatorFor({ id, data }: Spec, workshop: Workshop): Evaluator | Promise<Evaluator> {
  if (id === "as-written") return asWritten(data, "doubled", workshop);
  if (id === "dependent-as-written") return asWritten(data, "saturating", workshop);
  if (id === "tuned" || id === "tuned-workers") return tuned(data, workshop);
  return GPU_METHODS[id](data, workshop);
}

/** An attempt's result is the sums at its last point. */
export class Tasks extends Contestants<Spec, Sums> {
  readonly probeCeiling = probeCeiling;

  protected async attempt(spec: Spec, workshop: Workshop): Promise<Attempt<Sums>> {
    const { begin, evaluate } = await evaluatorFor(spec, workshop);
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
