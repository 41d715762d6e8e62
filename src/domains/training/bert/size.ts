/** Whether a model can be trained here, and a smaller one if it cannot. */
import { plural } from "../../../report/format";
import { countWeights } from "../model/model";
import {
  bertWeights,
  paddedVocabulary,
  predictionsPerSequence,
  type Architecture,
  type Dimensions,
} from "./plan";

/** WebAssembly addresses 4 GiB, and jax-js reuses a freed block only for one of the same size. */
export const MAX_BYTES = 3e9;

export function toyArchitecture(vocabulary: number): Architecture {
  return {
    layers: 2,
    hidden: 64,
    heads: 2,
    intermediate: 256,
    vocabulary,
    activation: "gelu",
    spread: 0.02,
    normEpsilon: 1e-12,
  };
}

export function scaledDown(given: Architecture): Architecture {
  const toy = toyArchitecture(given.vocabulary);
  return {
    ...given,
    ...(given.hidden > toy.hidden && { hidden: toy.hidden, heads: toy.heads }),
    layers: Math.min(given.layers, toy.layers),
    intermediate: Math.min(given.intermediate, toy.intermediate),
  };
}

export function describeShape({ layers, hidden }: Pick<Architecture, "layers" | "hidden">): string {
  return `${plural(layers, "layer")} of width ${hidden}`;
}

/** In the matrix products of one step. The backward pass repeats each once for every learnt operand. */
export function stepFlops({ architecture, length, batch }: Dimensions): number {
  const { layers, hidden, intermediate } = architecture;
  const perToken = 3 * layers * hidden * (4 * hidden + 2 * intermediate + 2 * length);
  const perPrediction = hidden * (2 * length + 3 * (hidden + paddedVocabulary(architecture)));
  return 2 * batch * (length * perToken + predictionsPerSequence(length) * perPrediction);
}

/** A rough figure for one worker: the as-written step keeps many copies of every array. */
export function estimateBytes(dimensions: Dimensions): number {
  const { architecture, length, batch } = dimensions;
  const { layers, hidden, heads, intermediate } = architecture;
  const perToken = layers * (100 * hidden + 30 * intermediate + 25 * heads * length);
  const logits = predictionsPerSequence(length) * paddedVocabulary(architecture);
  const weights = countWeights(bertWeights(dimensions));
  return 4 * (22 * weights + batch * (length * perToken + 16 * logits));
}
