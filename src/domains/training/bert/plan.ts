/** Everything that decides a BERT run, as plain data that can be sent to a worker. */
import { roundUp, type WeightSpec } from "../model/model";
import { range } from "../model/random";

export interface Architecture {
  layers: number;
  hidden: number;
  heads: number;
  intermediate: number;
  vocabulary: number;
  activation: "gelu" | "gelu-tanh" | "relu";
  /** The standard deviation of the first weights. */
  spread: number;
  normEpsilon: number;
}

export interface BertPlan {
  architecture: Architecture;
  /** Token ids of running text, without special tokens. */
  train: Int32Array;
  heldOut: Int32Array;
  special: { start: number; end: number; mask: number };
  /** Of a sequence, with [CLS] and [SEP]. */
  length: number;
  batch: number;
  steps: number;
  seed: number;
}

export type Dimensions = Pick<BertPlan, "architecture" | "length" | "batch">;

/** BERT predicts 15% of the tokens. */
export function predictionsPerSequence(length: number): number {
  return Math.max(1, Math.round(0.15 * (length - 2)));
}

/** jax-js uses SIMD only on rows of a round length. The rows added are never predicted. */
export function paddedVocabulary({ vocabulary }: Architecture): number {
  return roundUp(vocabulary, 64);
}

export function bertWeights({ architecture, length }: Dimensions): Record<string, WeightSpec> {
  const { layers, hidden, intermediate, spread } = architecture;
  const vocabulary = paddedVocabulary(architecture);
  const dense = (name: string, from: number, to: number): [string, WeightSpec][] => [
    [`${name}.kernel`, { shape: [from, to], spread }],
    [`${name}.bias`, { shape: [to] }],
  ];
  const norm = (name: string): [string, WeightSpec][] => [
    [`${name}.scale`, { shape: [hidden], mean: 1 }],
    [`${name}.shift`, { shape: [hidden] }],
  ];
  return Object.fromEntries([
    ["tokens", { shape: [vocabulary, hidden], spread }],
    ["positions", { shape: [length, hidden], spread }],
    ...norm("embedded"),
    ...range(layers).flatMap((layer) => [
      ...["query", "key", "value", "mix"].flatMap((name) =>
        dense(`${layer}.${name}`, hidden, hidden),
      ),
      ...norm(`${layer}.attended`),
      ...dense(`${layer}.widen`, hidden, intermediate),
      ...dense(`${layer}.narrow`, intermediate, hidden),
      ...norm(`${layer}.fed`),
    ]),
    ...dense("transform", hidden, hidden),
    ...norm("transformed"),
    ["tokenBias", { shape: [vocabulary] }],
  ]);
}
