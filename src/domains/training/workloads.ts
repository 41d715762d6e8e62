/**
 * Both models on seeded, generated data, for another study's worker to time:
 *
 *     const workload = await (await import("./workloads")).setUpWorkload("cnn");
 *     const loss = await workload.train(10);
 *
 * This module loads jax-js, so import it lazily. It runs on WebAssembly, on the calling thread alone.
 */
import { bertModel } from "./bert/model";
import { cnnModel } from "./cnn/model";
import { generatedBert, generatedCnn } from "./model/generated";
import { initialWeights, WHOLE } from "./model/model";
import { Replica } from "./step/replica";
import { TUNED } from "./variants";

export interface Workload {
  /** In each step. */
  examples: number;
  /** Trains from the first weights, so every call does the same work, and returns the last loss. */
  train(steps: number): Promise<number>;
  dispose(): void;
}

/** Compiles the step, which takes a second or two, so that no call to `train` has to. */
export async function setUpWorkload(name: "cnn" | "bert", seed = 1): Promise<Workload> {
  const plan = name === "cnn" ? generatedCnn(seed) : generatedBert(seed);
  const model = "classes" in plan ? cnnModel(plan) : bertModel(plan);
  const weights = initialWeights(model);
  const replica = new Replica(model, "wasm");

  async function train(steps: number): Promise<number> {
    replica.reset(weights);
    let loss = NaN;
    for (let step = 0; step < steps; step++) {
      ({ loss } = await replica.computeGradient(step, WHOLE, TUNED));
      await replica.update(step, TUNED);
    }
    return loss;
  }

  await train(1);
  return { examples: plan.batch, train, dispose: () => replica.dispose() };
}
