/** Both networks' losses in plain float64 loops, from their papers and without jax-js. */
import { twoSidedP } from "../../src/analysis/statistics";

type Weights = Record<string, ArrayLike<number>>;

const indices = (length: number) => Array.from({ length }, (_, index) => index);
const dot = (a: number[], b: number[]) => a.reduce((total, value, at) => total + value * b[at], 0);
const plus = (a: number[], b: number[]) => a.map((value, at) => value + b[at]);
const row = (matrix: ArrayLike<number>, index: number, width: number) =>
  indices(width).map((column) => matrix[index * width + column]);

function dense(x: number[], weights: Weights, name: string) {
  const [kernel, bias] = [weights[`${name}.kernel`], Array.from(weights[`${name}.bias`])];
  return bias.map((start, to) =>
    x.reduce((total, value, from) => total + value * kernel[from * bias.length + to], start),
  );
}

function softmax(scores: number[]) {
  const total = scores.reduce((sum, score) => sum + Math.exp(score), 0);
  return scores.map((score) => Math.exp(score) / total);
}

/** `kept` is the dropout mask. Windows run into the padding, whose id is 0. */
export function cnnLoss(
  weights: Weights,
  width: number,
  { words, label, kept }: { words: number[]; label: number; kept: number[] },
) {
  const filtered = words.map((_, start) => {
    const window = [0, 1, 2].flatMap((by) => row(weights.embedding, words[start + by] ?? 0, width));
    return dense(window, weights, "filters");
  });
  const features = kept.map(
    (scale, at) => scale * Math.max(0, ...filtered.map((each) => each[at])),
  );
  return -Math.log(softmax(dense(features, weights, "output"))[label]);
}

/** x Φ(x). */
const gelu = (x: number) => x * (x < 0 ? twoSidedP(x) / 2 : 1 - twoSidedP(x) / 2);

export function bertLoss(
  weights: Weights,
  {
    layers,
    hidden,
    heads,
    vocabulary,
  }: Record<"layers" | "hidden" | "heads" | "vocabulary", number>,
  { tokens, places, targets }: Record<"tokens" | "places" | "targets", number[]>,
) {
  function normalise(x: number[], name: string) {
    const mean = x.reduce((total, value) => total + value) / hidden;
    const centred = x.map((value) => value - mean);
    const deviation = Math.sqrt(dot(centred, centred) / hidden + 1e-12);
    const [scale, shift] = [weights[`${name}.scale`], weights[`${name}.shift`]];
    return centred.map((value, at) => (value / deviation) * scale[at] + shift[at]);
  }

  function encode(xs: number[][], layer: number) {
    const [queries, keys, values] = ["query", "key", "value"].map((name) =>
      xs.map((x) => dense(x, weights, `${layer}.${name}`)),
    );
    const size = hidden / heads;
    return xs.map((x, at) => {
      const context = indices(heads).flatMap((head) => {
        const query = row(queries[at], head, size);
        const shares = softmax(keys.map((key) => dot(query, row(key, head, size)) / size ** 0.5));
        const column = (index: number) => values.map((value) => value[head * size + index]);
        return indices(size).map((index) => dot(shares, column(index)));
      });
      const mixed = normalise(
        plus(x, dense(context, weights, `${layer}.mix`)),
        `${layer}.attended`,
      );
      const wide = dense(mixed, weights, `${layer}.widen`).map(gelu);
      return normalise(plus(mixed, dense(wide, weights, `${layer}.narrow`)), `${layer}.fed`);
    });
  }

  const embedded = tokens.map((token, at) =>
    normalise(
      plus(row(weights.tokens, token, hidden), row(weights.positions, at, hidden)),
      "embedded",
    ),
  );
  const encoded = indices(layers).reduce(encode, embedded);
  const losses = places.map((place, index) => {
    const x = normalise(dense(encoded[place], weights, "transform").map(gelu), "transformed");
    const logits = indices(vocabulary).map(
      (token) => dot(x, row(weights.tokens, token, hidden)) + weights.tokenBias[token],
    );
    return -Math.log(softmax(logits)[targets[index]]);
  });
  return losses.reduce((total, loss) => total + loss) / losses.length;
}
