import { frequencyBaseline } from "../../domains/training/model/baseline";
import { COMPARED_STEPS, longestSentence, stepsPerEpoch } from "../../domains/training/cnn/batches";
import { readDataset } from "../../domains/training/cnn/dataset";
import type { CnnPlan } from "../../domains/training/cnn/plan";
import { PHASES } from "../../domains/training/step/phases";
import { train } from "../../domains/training/loop/train";
import { AS_WRITTEN, COMPILED, TUNED } from "../../domains/training/variants";
import { roundToDigits } from "../../report/format";
import type { RunStudy } from "../runner";
import type { Input } from "./schemas";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = async (run, files, { epochs, batch, seed, samples }) => {
  run.stage("Reading the sentences");
  run.pool.start(1);
  const start = performance.now();
  const refs = files.map(({ ref }) => ref);
  const {
    notes,
    files: names,
    ...data
  } = run.pool.locally(PHASES.input, () => readDataset(refs, seed));
  const readSeconds = (performance.now() - start) / 1000;

  const sentences = data.train.labels.length;
  const input: Input = {
    files: names,
    trainSentences: sentences,
    devSentences: data.dev.labels.length,
    classes: data.classes,
    vocabulary: data.vocabulary,
    meanLength: roundToDigits(data.train.words.length / sentences, 3),
    longest: longestSentence(data.train),
  };
  run.caveat(...notes);
  run.emit({ type: "input", input });

  const plan: CnnPlan = { ...data, batch: Math.min(batch, sentences), seed };
  const job = {
    plan,
    ways: [AS_WRITTEN, COMPILED, TUNED],
    batch: plan.batch,
    maxWorkers: 16,
    comparedSteps: COMPARED_STEPS,
    steps: epochs * stepsPerEpoch(plan),
    examples: epochs * sentences,
    evaluateEvery: stepsPerEpoch(plan),
    baseline: frequencyBaseline(data.train.labels, data.dev.labels, data.classes),
    readSeconds,
  };
  return { input, answer: await train(run, job, samples) };
};
