/** BERT's encoder and masked-language head (Devlin and others, 2019), without dropout. */
import { nn, numpy as np } from "@jax-js/jax";
import { classify, dense } from "../model/layers";
import type { Score, Tensors } from "../model/model";
import type { Architecture } from "./plan";

const ACTIVATIONS: Record<Architecture["activation"], (x: np.Array) => np.Array> = {
  gelu: (x) => nn.gelu(x, { approximate: false }),
  "gelu-tanh": (x) => nn.gelu(x, { approximate: true }),
  relu: nn.relu,
};

/** Activations are matrices throughout, with a row for each token of the batch. */
export function scoreBert(
  { layers, hidden, heads, activation, normEpsilon }: Architecture,
  weights: Tensors,
  batch: Tensors,
): Score<np.Array> {
  const [length] = weights.positions.shape;
  const rows = batch.tokens.size / length;
  const headSize = hidden / heads;
  const activate = ACTIVATIONS[activation];

  function normalise(x: np.Array, name: string): np.Array {
    const centred = x.ref.sub(x.mean(1, { keepdims: true }));
    const variance = np.square(centred.ref).mean(1, { keepdims: true });
    return centred
      .mul(np.reciprocal(np.sqrt(variance.add(normEpsilon))))
      .mul(weights[`${name}.scale`].ref)
      .add(weights[`${name}.shift`].ref);
  }

  function attend(x: np.Array, layer: number): np.Array {
    const [query, key, value] = ["query", "key", "value"].map((name) =>
      dense(x.ref, weights, `${layer}.${name}`)
        .reshape([rows, length, heads, headSize])
        .transpose([0, 2, 1, 3]),
    );
    x.dispose();
    const scores = np.matmul(query, key.transpose([0, 1, 3, 2])).mul(headSize ** -0.5);
    const context = np.matmul(nn.softmax(scores), value).transpose([0, 2, 1, 3]);
    return dense(context.reshape([rows * length, hidden]), weights, `${layer}.mix`);
  }

  // The gradient of `take` does not compile if its result is reshaped, so the ids come flat.
  const positions = np.tile(weights.positions.ref, [rows, 1]);
  let x = normalise(np.take(weights.tokens.ref, batch.tokens.ref, 0).add(positions), "embedded");
  for (let layer = 0; layer < layers; layer++) {
    x = normalise(attend(x.ref, layer).add(x), `${layer}.attended`);
    const wide = activate(dense(x.ref, weights, `${layer}.widen`));
    x = normalise(dense(wide, weights, `${layer}.narrow`).add(x), `${layer}.fed`);
  }

  const masked = np
    .matmul(batch.picks.ref, x.reshape([rows, length, hidden]))
    .reshape([-1, hidden]);
  const transformed = normalise(activate(dense(masked, weights, "transform")), "transformed");
  const logits = np
    .matmul(transformed, weights.tokens.ref.transpose())
    .add(weights.tokenBias.ref.add(batch.excluded.ref));
  return classify(logits, batch.targets.ref, batch.shares.ref);
}
