import { allowedError, errorOf } from "../../domains/linalg/matmul/check";
import { asWritten, tuned } from "../../domains/linalg/matmul/cpu";
import { bytesMoved, multiplications } from "../../domains/linalg/matmul/product";
import { randomMatrix } from "../../domains/linalg/matrix";
import { svdAttempt } from "../../domains/linalg/svd/attempt";
import { Contestants, type Attempt, type Workshop } from "../../engine/benchmark/contestants";
import { probeCeiling } from "../../engine/ceilings/probe";
import type { Variant } from "../../report/schema";
import { randomProduct } from "../matmul/source";
import { isTraining, MATMUL_SIZE, SVD_SIZE, TRAINING_STEPS, type WorkloadId } from "./catalogue";
import type { Params } from "./params";

export interface Spec {
  id: WorkloadId;
  kernels: Params["kernels"];
}

export interface Outcome extends Pick<Variant, "agrees" | "counters"> {
  loss?: number;
}

function product(isTuned: boolean): Attempt<Outcome> {
  const sizes = { m: MATMUL_SIZE, k: MATMUL_SIZE, n: MATMUL_SIZE };
  const operands = randomProduct(sizes, "float64");
  const { run, result } = (isTuned ? tuned : asWritten)(operands);
  const counters = { flops: 2 * multiplications(sizes), bytes: bytesMoved(sizes, "float64") };
  const agrees = (): boolean => errorOf(operands, result()) <= allowedError(sizes, "float64");
  return { run, result: () => ({ agrees: agrees(), counters }) };
}

function decomposition(isTuned: boolean, { step }: Workshop): Attempt<Outcome> {
  const matrix = randomMatrix(SVD_SIZE, SVD_SIZE, 1);
  return svdAttempt(isTuned ? "tuned" : "as-written", matrix, step);
}

/** There is no second way to train here, so only a loss that is not a number counts as wrong. */
async function training(id: "cnn" | "bert"): Promise<Attempt<Outcome>> {
  const { examples, train } = await (
    await import("../../domains/training/workloads")
  ).setUpWorkload(id);
  const counters = { examples: TRAINING_STEPS * examples };
  let loss = NaN;
  return {
    run: async () => (loss = await train(TRAINING_STEPS)),
    result: () =>
      Number.isFinite(loss) ? { agrees: null, counters, loss } : { agrees: false, counters },
  };
}

export class Tasks extends Contestants<Spec, Outcome> {
  readonly probeCeiling = probeCeiling;

  protected async attempt({ id, kernels }: Spec, workshop: Workshop): Promise<Attempt<Outcome>> {
    if (isTraining(id)) return training(id);
    return (id === "matmul" ? product : decomposition)(kernels === "tuned", workshop);
  }

  /** The part of a training attempt's time that goes to matrix products. */
  async matrixShare(key: number): Promise<number> {
    const { measureMatrixShare } = await import("../../domains/training/matrix-share");
    const { seconds, matrixSeconds } = await measureMatrixShare(() => this.repeat(key, 1));
    return matrixSeconds / seconds;
  }
}
