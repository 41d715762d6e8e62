import { svdAttempt, type Outcome } from "../../domains/linalg/svd/attempt";
import type { VariantId } from "../../domains/linalg/svd/catalogue";
import type { Doubles } from "../../domains/linalg/svd/decomposition";
import { Contestants, type Attempt, type Workshop } from "../../engine/benchmark/contestants";
import { probeCeiling } from "../../engine/ceilings/probe";

export interface Spec {
  id: VariantId;
  matrix: Doubles;
}

export class Tasks extends Contestants<Spec, Outcome> {
  readonly probeCeiling = probeCeiling;

  protected attempt({ id, matrix }: Spec, { step }: Workshop): Attempt<Outcome> {
    return svdAttempt(id, matrix, step);
  }
}
