/** What the training loop needs to know of a network and its data. */
import type { numpy as np } from "@jax-js/jax";
import { product, sum } from "../../../analysis/statistics";
import { randomFor } from "./random";

export type Tensors = Record<string, np.Array>;

interface HostTensor {
  shape: number[];
  values: Float32Array<ArrayBuffer> | Int32Array<ArrayBuffer>;
}

export type HostTensors = Record<string, HostTensor>;

/** A weight starts at `mean`, plus uniform noise of standard deviation `spread`. */
export interface WeightSpec {
  shape: number[];
  mean?: number;
  spread?: number;
}

/** One worker's part of a batch. */
export interface Shard {
  index: number;
  of: number;
}

export const WHOLE: Shard = { index: 0, of: 1 };

/** Already divided by the size of the whole batch or held-out set, so that parts add up. */
export interface Score<Value = number> {
  loss: Value;
  accuracy: Value;
}

export interface Model {
  weights: Record<string, WeightSpec>;
  seed: number;
  learningRate(step: number): number;
  /** The same on every worker and back end. `padded` asks for the longest example's width. */
  batch(step: number, shard: Shard, padded: boolean): HostTensors;
  heldOut(): HostTensors[];
  /** Borrows its arguments: it takes a `.ref` for each use. */
  score(weights: Tensors, batch: Tensors): Score<np.Array>;
}

export function addScores(scores: readonly Score[]): Score {
  return {
    loss: sum(scores.map(({ loss }) => loss)),
    accuracy: sum(scores.map(({ accuracy }) => accuracy)),
  };
}

export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

export function countWeights(weights: Model["weights"]): number {
  return sum(Object.values(weights).map(({ shape }) => product(shape)));
}

export function floats(...shape: number[]): HostTensor {
  return { shape, values: new Float32Array(product(shape)) };
}

export function integers(...shape: number[]): HostTensor {
  return { shape, values: new Int32Array(product(shape)) };
}

export function mapValues<From, To>(
  record: Record<string, From>,
  change: (value: From, name: string, index: number) => To,
): Record<string, To> {
  return Object.fromEntries(
    Object.entries(record).map(([name, value], index) => [name, change(value, name, index)]),
  );
}

export function initialWeights({ weights, seed }: Model): HostTensors {
  return mapValues(weights, ({ shape, mean = 0, spread = 0 }, _, index) => {
    const random = randomFor(seed, -1, index);
    const { values } = floats(...shape);
    const width = spread * Math.sqrt(12);
    for (let at = 0; at < values.length; at++) values[at] = mean + (random() - 0.5) * width;
    return { shape, values };
  });
}

/** Every shard has as many rows, so that all compile alike; the last may have fewer examples. */
export function shardOf(
  examples: readonly number[],
  batchSize: number,
  { index, of }: Shard,
): { rows: number; members: number[] } {
  const rows = Math.ceil(batchSize / of);
  return { rows, members: examples.slice(index * rows, (index + 1) * rows) };
}

export function inBatches<Example>(examples: readonly Example[], batchSize: number): Example[][] {
  return Array.from({ length: Math.ceil(examples.length / batchSize) }, (_, batch) =>
    examples.slice(batch * batchSize, (batch + 1) * batchSize),
  );
}
