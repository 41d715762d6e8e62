import { probeCeiling } from "../../engine/ceilings/probe";
import { Contestants, type Attempt, type Workshop } from "../../engine/contest/contestants";
import type { VariantId } from "./catalogue";
import { asWritten, tuned } from "./cpu";
import { onGpu } from "./gpu/variants";
import type { Problem } from "./paths";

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
