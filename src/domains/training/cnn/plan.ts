/** Everything that decides a CNN run, as plain data that can be sent to a worker. */
import type { WeightSpec } from "../model/model";

/** Word 0 is padding, which a zeroed batch holds already. */
export const UNKNOWN = 1;

export const WINDOW = 3;
export const FILTERS = 96;
export const EMBEDDING = 48;

/** Sentence i is `words[starts[i]]` up to `words[starts[i + 1]]`. */
export interface Sentences {
  words: Int32Array;
  starts: Int32Array;
  labels: Int32Array;
}

export interface CnnPlan {
  train: Sentences;
  dev: Sentences;
  /** With the padding and the unknown word. */
  vocabulary: number;
  classes: number;
  batch: number;
  seed: number;
}

export function packSentences(sentences: readonly number[][], labels: number[]): Sentences {
  const starts = new Int32Array(sentences.length + 1);
  for (const [index, { length }] of sentences.entries()) starts[index + 1] = starts[index] + length;
  return { words: Int32Array.from(sentences.flat()), starts, labels: Int32Array.from(labels) };
}

export function cnnWeights({ vocabulary, classes }: CnnPlan): Record<string, WeightSpec> {
  const inputs = WINDOW * EMBEDDING;
  return {
    embedding: { shape: [vocabulary, EMBEDDING], spread: 0.05 },
    "filters.kernel": { shape: [inputs, FILTERS], spread: inputs ** -0.5 },
    "filters.bias": { shape: [FILTERS] },
    "output.kernel": { shape: [FILTERS, classes], spread: FILTERS ** -0.5 },
    "output.bias": { shape: [classes] },
  };
}
