import { probeCeiling } from "../../engine/ceilings/probe";
import { Contestants, type Attempt, type Workshop } from "../../engine/contest/contestants";
import type { VariantId } from "./catalogue";
import { asWritten, compiled, tuned } from "./cpu";
import { onGpu } from "./gpu";
import type { Floats } from "./matrix";
import type { Product } from "./product";

export interface Spec {
  id: VariantId;
  product: Product;
}

export class Tasks extends Contestants<Spec, Floats> {
  readonly probeCeiling = probeCeiling;

  protected async attempt({ id, product }: Spec, workshop: Workshop): Promise<Attempt<Floats>> {
    if (id === "as-written") return asWritten(product);
    if (id === "compiled") return compiled(product);
    return id === "gpu" ? onGpu(product, await workshop.gpu()) : tuned(product);
  }
}
