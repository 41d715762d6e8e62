/** From files of labelled sentences to the training of a CNN. */
import type { FileRef } from "../../io/source";
import { roundToDigits } from "../../report/format";
import type { CnnInput } from "./answer";
import { COMPARED_STEPS, longestSentence, stepsPerEpoch } from "./cnn/batches";
import { readDataset } from "./cnn/dataset";
import type { Prepared } from "./loop/training";
import { frequencyBaseline } from "./model/baseline";
import type { CnnParams } from "./params";
import { AS_WRITTEN, COMPILED, TUNED } from "./variants";

export function prepareCnn(
  refs: readonly FileRef[],
  { epochs, batch, seed }: CnnParams,
): Prepared<CnnInput> {
  const { notes, files, ...data } = readDataset(refs, seed);
  const { train, dev, classes, vocabulary } = data;
  const sentences = train.labels.length;
  const plan = { ...data, batch: Math.min(batch, sentences), seed };
  return {
    input: {
      files,
      trainSentences: sentences,
      devSentences: dev.labels.length,
      classes,
      vocabulary,
      meanLength: roundToDigits(train.words.length / sentences, 3),
      longest: longestSentence(train),
    },
    caveats: notes,
    training: {
      plan,
      variants: [AS_WRITTEN, COMPILED, TUNED],
      maxWorkers: 16,
      comparedSteps: COMPARED_STEPS,
      steps: epochs * stepsPerEpoch(plan),
      examples: epochs * sentences,
      evaluateEvery: stepsPerEpoch(plan),
      baseline: frequencyBaseline(train.labels, dev.labels, classes),
    },
  };
}
