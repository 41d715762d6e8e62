/** jax-js counts references: a function uses up its array arguments, and `.ref` keeps one alive. */
import { lax, numpy as np } from "@jax-js/jax";
import type { Score, Tensors } from "./model";

/** Added to a score to rule it out. Infinity would make NaN of a row that is all padding. */
export const EXCLUDED = -1e9;

export function dense(x: np.Array, weights: Tensors, name: string): np.Array {
  return np.matmul(x, weights[`${name}.kernel`].ref).add(weights[`${name}.bias`].ref);
}

/** Softmax cross-entropy and accuracy of rows of logits, each row counted by its share. */
export function classify(logits: np.Array, targets: np.Array, shares: np.Array): Score<np.Array> {
  const shifted = logits.ref.sub(lax.stopGradient(logits.max(1, { keepdims: true })));
  const isTarget = np.equal(targets.reshape([-1, 1]), np.arange(logits.shape[1]));
  const ofTarget = np.where(isTarget, shifted.ref, 0).sum(1);
  const hit = np.greaterEqual(lax.stopGradient(ofTarget.ref), 0).astype(np.float32);
  const losses = np.log(np.exp(shifted).sum(1)).sub(ofTarget);
  return { loss: losses.mul(shares.ref).sum(), accuracy: hit.mul(shares).sum() };
}
