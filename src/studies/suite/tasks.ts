import { squareProduct, squareSvd } from "../../domains/linalg/tasks";
import { BenchmarkTasks, type Runnable, type VariantContext } from "../../engine/benchmark/tasks";
import type { Variant } from "../../report/schema";
import type { Shapes } from "./schemas";
import { isTraining, MATMUL_SIZE, SVD_SIZE, TRAINING_STEPS, type WorkloadId } from "./workloads";

export interface Spec {
  id: WorkloadId;
  kernels: Shapes["params"]["kernels"];
}

export interface Result extends Pick<Variant, "agrees" | "counters"> {
  loss?: number;
}

/** There is no second way to train here, so only a loss that is not a number counts as wrong. */
async function training(id: "cnn" | "bert"): Promise<Runnable<Result>> {
  const { setUpWorkload } = await import("../../domains/training/workloads");
  const { examples, train } = await setUpWorkload(id);
  const counters = { examples: TRAINING_STEPS * examples };
  let loss = NaN;
  return {
    run: async () => (loss = await train(TRAINING_STEPS)),
    result: () =>
      Number.isFinite(loss) ? { agrees: null, counters, loss } : { agrees: false, counters },
  };
}

export class Tasks extends BenchmarkTasks<Spec, Result> {
  protected async prepareVariant(
    { id, kernels }: Spec,
    context: VariantContext,
  ): Promise<Runnable<Result>> {
    if (isTraining(id)) return training(id);
    const isTuned = kernels === "tuned";
    return id === "matmul"
      ? squareProduct(MATMUL_SIZE, isTuned)
      : squareSvd(SVD_SIZE, isTuned, context);
  }

  /** The part of a training workload's time that goes to matrix products. */
  async matrixShare(key: number): Promise<number> {
    const { measureMatrixShare } = await import("../../domains/training/matrix-share");
    const { seconds, matrixSeconds } = await measureMatrixShare(() => this.repeat(key, 1));
    return matrixSeconds / seconds;
  }
}
