/** The workers' side of the product's and the SVD's benchmarks. */
import { BenchmarkTasks, type Runnable, type VariantContext } from "../../engine/benchmark/tasks";
import type { ProductSpec } from "./matmul/benchmark";
import { allowedError, errorOf } from "./matmul/check";
import { asWritten, compiled, tuned } from "./matmul/cpu";
import { onGpu } from "./matmul/gpu";
import { bytesMoved, multiplications, randomProduct } from "./matmul/product";
import { randomMatrix, type Floats } from "./matrix";
import { prepareSvd, type SvdResult, type SvdSpec } from "./svd/prepare";

export class ProductTasks extends BenchmarkTasks<ProductSpec, Floats> {
  protected async prepareVariant(
    { id, product }: ProductSpec,
    context: VariantContext,
  ): Promise<Runnable<Floats>> {
    if (id === "as-written") return asWritten(product);
    if (id === "compiled") return compiled(product);
    return id === "gpu" ? onGpu(product, await context.gpu()) : tuned(product);
  }
}

export class SvdTasks extends BenchmarkTasks<SvdSpec, SvdResult> {
  protected prepareVariant = prepareSvd;
}

/** A workload that makes its own data, and checks its own answer. */
type SelfChecked = Runnable<Pick<SvdResult, "agrees" | "counters">>;

export function squareProduct(size: number, isTuned: boolean): SelfChecked {
  const sizes = { m: size, k: size, n: size };
  const product = randomProduct(sizes, "float64");
  const { run, result } = (isTuned ? tuned : asWritten)(product);
  const counters = { flops: 2 * multiplications(sizes), bytes: bytesMoved(sizes, "float64") };
  const agrees = (): boolean => errorOf(product, result()) <= allowedError(sizes, "float64");
  return { run, result: () => ({ agrees: agrees(), counters }) };
}

export function squareSvd(size: number, isTuned: boolean, context: VariantContext): SelfChecked {
  const matrix = randomMatrix(size, size, 1);
  return prepareSvd({ id: isTuned ? "tuned" : "as-written", matrix }, context);
}
