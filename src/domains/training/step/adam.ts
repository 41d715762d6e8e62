/** Adam (Kingma and Ba, 2015), in the form that folds both bias corrections into the step size. */
import { numpy as np } from "@jax-js/jax";
import type { Tensors } from "../model/model";

const BETA1 = 0.9;
const BETA2 = 0.999;
/** BERT's value. It also keeps rounding noise in a gradient of zero from moving a weight. */
const EPSILON = 1e-6;

export type AdamState = { weights: Tensors; means: Tensors; squares: Tensors };

/** `step` counts from 0. */
export function stepSize(learningRate: number, step: number): number {
  return (learningRate * Math.sqrt(1 - BETA2 ** (step + 1))) / (1 - BETA1 ** (step + 1));
}

export function adam(state: AdamState, gradients: Tensors, size: np.Array): AdamState {
  const next: AdamState = { weights: {}, means: {}, squares: {} };
  for (const [name, gradient] of Object.entries(gradients)) {
    const mean = state.means[name].mul(BETA1).add(gradient.ref.mul(1 - BETA1));
    const square = state.squares[name].mul(BETA2).add(np.square(gradient).mul(1 - BETA2));
    const direction = mean.ref.div(np.sqrt(square.ref).add(EPSILON));
    next.weights[name] = state.weights[name].sub(direction.mul(size.ref));
    next.means[name] = mean;
    next.squares[name] = square;
  }
  size.dispose();
  return next;
}
