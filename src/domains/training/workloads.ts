/** Both models on seeded data, to be timed on the calling thread. It loads jax-js: import it lazily. */
import { buildModel } from "./model/build";
import { initialWeights, WHOLE } from "./model/model";
import { Replica } from "./step/replica";
import { TUNED } from "./variants";
import { generatedBert, generatedCnn } from "./workloads/generated";

export interface Workload {
  /** In each step. */
  examples: number;
  /** Trains from the first weights, so every call does the same work, and returns the last loss. */
  train(steps: number): Promise<number>;
  dispose(): void;
}

/** Compiles the step, which takes a second or two, so that no call to `train` has to. */
export async function setUpWorkload(name: "cnn" | "bert"): Promise<Workload> {
  const plan = name === "cnn" ? generatedCnn(1) : generatedBert(1);
  const model = buildModel(plan);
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
