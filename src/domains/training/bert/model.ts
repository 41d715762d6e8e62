import { EXCLUDED } from "../model/layers";
import { floats, inBatches, integers, shardOf, type HostTensors, type Model } from "../model/model";
import { randomFor, range, shuffle } from "../model/random";
import { countSequences, heldOutSequences, maskSequence, type MaskedSequence } from "./masking";
import { scoreBert } from "./network";
import { bertWeights, paddedVocabulary, predictionsPerSequence, type BertPlan } from "./plan";

/** `outOf` is the number of sequences over which the loss is averaged. */
function toTensors(
  { length, architecture }: BertPlan,
  sequences: MaskedSequence[],
  rows: number,
  outOf: number,
): HostTensors {
  const predictions = predictionsPerSequence(length);
  const batch = {
    tokens: integers(rows * length),
    picks: floats(rows, predictions, length),
    targets: integers(rows * predictions),
    shares: floats(rows * predictions),
    excluded: floats(paddedVocabulary(architecture)),
  };
  batch.excluded.values.fill(EXCLUDED, architecture.vocabulary);
  batch.shares.values.fill(1 / (outOf * predictions), 0, sequences.length * predictions);
  for (const [row, { tokens, places, targets }] of sequences.entries()) {
    batch.tokens.values.set(tokens, row * length);
    batch.targets.values.set(targets, row * predictions);
    for (const [index, place] of places.entries()) {
      batch.picks.values[(row * predictions + index) * length + place] = 1;
    }
  }
  return batch;
}

export function bertModel(plan: BertPlan): Model {
  const { architecture, train, steps, seed } = plan;
  const sequences = countSequences(train, plan.length);
  const peakRate = 0.2 / Math.max(64, architecture.hidden);
  const warmUp = Math.ceil(steps / 10);
  let current = { epoch: -1, order: [0] };

  /** The sequences in one shuffled order after another. */
  function sequenceAt(position: number): number {
    const epoch = Math.floor(position / sequences);
    if (epoch !== current.epoch) {
      current = { epoch, order: shuffle(range(sequences), randomFor(seed, -2, epoch)) };
    }
    return current.order[position % sequences];
  }

  return {
    weights: bertWeights(plan),
    seed,
    score: (weights, batch) => scoreBert(architecture, weights, batch),
    learningRate: (step) =>
      peakRate * Math.max(0, Math.min((step + 1) / warmUp, (steps - step) / (steps - warmUp + 1))),
    batch(step, shard) {
      const positions = range(plan.batch).map((row) => step * plan.batch + row);
      const { rows, members } = shardOf(positions, plan.batch, shard);
      const masked = members.map((each) => maskSequence(plan, train, sequenceAt(each), step));
      return toTensors(plan, masked, rows, plan.batch);
    },
    heldOut() {
      const all = heldOutSequences(plan);
      return inBatches(all, plan.batch).map((members) =>
        toTensors(plan, members, plan.batch, all.length),
      );
    },
  };
}
