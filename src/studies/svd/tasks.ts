import { probeCeiling } from "../../engine/ceilings/probe";
import { Contestants, type Attempt, type Workshop } from "../../engine/contest/contestants";
import { svdAttempt, type Outcome } from "./attempt";
import type { VariantId } from "./catalogue";
import type { Doubles } from "./decomposition";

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
