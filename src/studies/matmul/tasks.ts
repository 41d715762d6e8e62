import { asWritten, compiled, tuned } from "../../domains/linalg/matmul/cpu";
import { onGpu } from "../../domains/linalg/matmul/gpu";
import type { Product } from "../../domains/linalg/matmul/product";
import type { Floats } from "../../domains/linalg/matrix";
import { Contestants, type Attempt, type Workshop } from "../../engine/benchmark/contestants";
import { probeCeiling } from "../../engine/ceilings/probe";
import type { VariantId } from "./catalogue";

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
