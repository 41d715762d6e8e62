/** A sentence classifier: embeddings, filters over three words at a time, and each filter's maximum. */
import { nn, numpy as np } from "@jax-js/jax";
import { classify, dense, EXCLUDED } from "../model/layers";
import { floats, integers, roundUp, shardOf } from "../model/model";
import type { HostTensors, Model, Score, Tensors } from "../model/model";
import { randomFor, range } from "../model/random";
import {
  batchesByLength,
  epochBatches,
  lengthOf,
  longestSentence,
  stepsPerEpoch,
  widthFor,
} from "./batches";
import { cnnWeights, EMBEDDING, FILTERS, WINDOW, type CnnPlan, type Sentences } from "./plan";

const LEARNING_RATE = 1e-3;
const DROPOUT = 0.5;
/** A window that starts at a sentence's last word reaches this far into the padding. */
const OVERHANG = WINDOW - 1;

function score(weights: Tensors, batch: Tensors): Score<np.Array> {
  const [rows, width] = batch.excluded.shape;
  const embedded = np.take(weights.embedding.ref, batch.words.ref, 0);
  // Shifted copies side by side, times a matrix, run many times faster than lax.conv.
  const shifted = range(WINDOW).map((by) => embedded.ref.slice([], [by, by + width]));
  embedded.dispose();
  const windows = np.concatenate(shifted, 2).reshape([rows * width, WINDOW * EMBEDDING]);
  const maxima = np
    .matmul(windows, weights["filters.kernel"].ref)
    .reshape([rows, width, FILTERS])
    .add(batch.excluded.ref)
    .max(1);
  const features = nn.relu(maxima.add(weights["filters.bias"].ref)).mul(batch.kept.ref);
  return classify(dense(features, weights, "output"), batch.labels.ref, batch.shares.ref);
}

interface Layout {
  members: number[];
  rows: number;
  width: number;
  /** The weight of each sentence in the loss. */
  share: number;
}

function toTensors(sentences: Sentences, { members, rows, width, share }: Layout): HostTensors {
  const batch = {
    words: integers(rows, width + OVERHANG),
    excluded: floats(rows, width, 1),
    kept: floats(rows, FILTERS),
    labels: integers(rows),
    shares: floats(rows),
  };
  batch.kept.values.fill(1);
  for (const [row, member] of members.entries()) {
    const words = sentences.words.subarray(sentences.starts[member], sentences.starts[member + 1]);
    batch.words.values.set(words, row * (width + OVERHANG));
    const end = row * width + lengthOf(sentences, member);
    batch.excluded.values.fill(EXCLUDED, end, (row + 1) * width);
    batch.labels.values[row] = sentences.labels[member];
    batch.shares.values[row] = share;
  }
  return batch;
}

export function cnnModel(plan: CnnPlan): Model {
  const { train, dev, seed } = plan;
  const steps = stepsPerEpoch(plan);
  const fullWidth = roundUp(longestSentence(train), 4);
  let current = { epoch: 0, batches: epochBatches(plan, 0) };

  return {
    weights: cnnWeights(plan),
    seed,
    score,
    learningRate: () => LEARNING_RATE,
    batch(step, shard, padded) {
      const epoch = Math.floor(step / steps);
      if (epoch !== current.epoch) current = { epoch, batches: epochBatches(plan, epoch) };
      const whole = current.batches[step % steps];
      const { rows, members } = shardOf(whole, plan.batch, shard);
      const width = padded ? fullWidth : Math.min(fullWidth, widthFor(train, whole));
      const batch = toTensors(train, { members, rows, width, share: 1 / whole.length });
      for (const [row, member] of members.entries()) {
        const random = randomFor(seed, step, member);
        for (let at = row * FILTERS; at < (row + 1) * FILTERS; at++) {
          batch.kept.values[at] = random() < DROPOUT ? 0 : 1 / (1 - DROPOUT);
        }
      }
      return batch;
    },
    heldOut() {
      const share = 1 / dev.labels.length;
      return batchesByLength(dev, range(dev.labels.length), plan.batch).map((members) =>
        toTensors(dev, { members, rows: plan.batch, width: widthFor(dev, members), share }),
      );
    },
  };
}
