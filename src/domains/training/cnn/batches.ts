/** Which sentences go together, and how wide their batch is. */
import { largest } from "../../../analysis/statistics";
import { inBatches, roundUp } from "../model/model";
import { randomFor, range, shuffle } from "../model/random";
import type { CnnPlan, Sentences } from "./plan";

/** Sorting this many batches' sentences at a time leaves little padding, and enough disorder. */
const BATCHES_SORTED_TOGETHER = 32;

export const COMPARED_STEPS = 6;

export function lengthOf({ starts }: Sentences, sentence: number): number {
  return starts[sentence + 1] - starts[sentence];
}

/** Each width is compiled apart, so there are few: 8, 16, 24, 32, 48, 64, 96, 128… */
export function widthFor(sentences: Sentences, members: readonly number[]): number {
  const lengths = members.map((member) => lengthOf(sentences, member));
  const longest = largest(lengths, 1);
  return roundUp(longest, Math.max(8, 2 ** (Math.ceil(Math.log2(longest)) - 2)));
}

export function batchesByLength(sentences: Sentences, members: number[], size: number): number[][] {
  const sorted = members.toSorted((a, b) => lengthOf(sentences, a) - lengthOf(sentences, b));
  return inBatches(sorted, size);
}

/** Variants are compared on the first few steps, so those get an even spread of widths. */
function withTypicalFirst(sentences: Sentences, batches: number[][]): number[][] {
  const byWidth = batches.toSorted((a, b) => widthFor(sentences, a) - widthFor(sentences, b));
  const typical = range(COMPARED_STEPS).map(
    (step) => byWidth[Math.floor(((step + 0.5) * batches.length) / COMPARED_STEPS)],
  );
  return [...new Set([...typical, ...batches])];
}

/** Every training sentence once. */
export function epochBatches({ train, batch, seed }: CnnPlan, epoch: number): number[][] {
  const random = randomFor(seed, -2, epoch);
  const order = shuffle(range(train.labels.length), random);
  const pools = inBatches(order, batch * BATCHES_SORTED_TOGETHER);
  const batches = shuffle(
    pools.flatMap((pool) => batchesByLength(train, pool, batch)),
    random,
  );
  return epoch === 0 ? withTypicalFirst(train, batches) : batches;
}

export function stepsPerEpoch({ train, batch }: CnnPlan): number {
  return Math.ceil(train.labels.length / batch);
}

export function longestSentence(sentences: Sentences): number {
  return largest(range(sentences.labels.length).map((each) => lengthOf(sentences, each)));
}
