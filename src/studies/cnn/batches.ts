/** Which sentences go together, and how wide their batch is. */
import { largest } from "../../report/statistics";
import { inBatches, roundUp } from "../training/model";
import { randomFor, range, shuffle } from "../training/random";
import type { CnnPlan, Sentences } from "./plan";

/** Sorting this many batches' sentences at a time leaves little padding, and enough disorder. */
const BATCHES_SORTED_TOGETHER = 32;

export function lengthOf({ starts }: Sentences, sentence: number): number {
  return starts[sentence + 1] - starts[sentence];
}

/** Each width is compiled apart, so there are few: 8, 16, 24, 32, 48, 64, 96, 128… */
export function widthFor(sentences: Sentences, members: readonly number[]): number {
  const longest = largest(
    members.map((member) => lengthOf(sentences, member)),
    1,
  );
  return roundUp(longest, Math.max(8, 2 ** (Math.ceil(Math.log2(longest)) - 2)));
}

export function batchesByLength(sentences: Sentences, members: number[], size: number): number[][] {
  const sorted = members.toSorted((a, b) => lengthOf(sentences, a) - lengthOf(sentences, b));
  return inBatches(sorted, size);
}

/** Every training sentence once. */
export function epochBatches({ train, batch, seed }: CnnPlan, epoch: number): number[][] {
  const random = randomFor(seed, -2, epoch);
  const order = shuffle(range(train.labels.length), random);
  const pools = inBatches(order, batch * BATCHES_SORTED_TOGETHER);
  return shuffle(
    pools.flatMap((pool) => batchesByLength(train, pool, batch)),
    random,
  );
}

export function stepsPerEpoch({ train, batch }: CnnPlan): number {
  return Math.ceil(train.labels.length / batch);
}

export function longestSentence(sentences: Sentences): number {
  return largest(range(sentences.labels.length).map((each) => lengthOf(sentences, each)));
}
