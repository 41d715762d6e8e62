import { asWritten, tuned } from "../../domains/series/cpu";
import { onGpu } from "../../domains/series/gpu/variants";
import type { Problem } from "../../domains/series/paths";
import { Contestants, type Attempt, type Workshop } from "../../engine/benchmark/contestants";
import { probeCeiling } from "../../engine/ceilings/probe";
import type { VariantId } from "./catalogue";

export interface Spec {
  id: VariantId;
  problem: Problem;
}

export type Averages = Float32Array | Float64Array;

export class Tasks extends Contestants<Spec, Averages> {
  readonly probeCeiling = probeCeiling;

  protected async attempt({ id, problem }: Spec, workshop: Workshop): Promise<Attempt<Averages>> {
    if (id === "as-written") return asWritten(problem, workshop);
    if (id === "tuned" || id === "tuned-workers") return tuned(problem, workshop);
    return onGpu(id, problem, workshop);
  }
}
