import { frequencyBaseline } from "../../domains/training/model/baseline";
import { readConfig, type Config } from "../../domains/training/bert/config";
import { readCorpus } from "../../domains/training/bert/corpus";
import { heldOutSequences } from "../../domains/training/bert/masking";
import type { BertPlan } from "../../domains/training/bert/plan";
import {
  describeShape,
  estimateBytes,
  MAX_BYTES,
  scaledDown,
  toyArchitecture,
} from "../../domains/training/bert/size";
import { readVocabulary } from "../../domains/training/bert/vocabulary";
import type { Job } from "../../domains/training/loop/training";
import { PHASES } from "../../domains/training/step/phases";
import { train } from "../../domains/training/loop/train";
import { AS_WRITTEN, TUNED } from "../../domains/training/variants";
import { readSmallText } from "../../io/content";
import type { FileRef } from "../../io/source";
import { formatNames, formatPercent } from "../../report/format";
import type { RunStudy } from "../runner";
import { sizeQuestion } from "../../domains/training/bert/offer";
import { ROLES } from "./recognise";
import type { Input } from "./schemas";
import type { Parts } from "./study";

const EVALUATIONS = 10;
const MAX_VOCABULARY_BYTES = 10e6;

/** Running text fills every sequence, so there is no padding to save. */
const WAYS = [
  { ...AS_WRITTEN, description: "A kernel for each operation" },
  { ...TUNED, description: "The step compiled as a whole, on WebAssembly SIMD" },
];

function configOf(file: FileRef | undefined, vocabulary: { file: string; size: number }): Config {
  if (!file) return { architecture: toyArchitecture(vocabulary.size), maxLength: Infinity };
  return readConfig(file.name, readSmallText(file, 1e6, "a BERT config"), vocabulary);
}

function jobFor(plan: BertPlan, readSeconds: number): Job {
  const { batch, steps, architecture } = plan;
  const targets = heldOutSequences(plan).flatMap((sequence) => sequence.targets);
  return {
    plan,
    ways: WAYS,
    batch,
    maxWorkers: Math.min(16, Math.floor((2 * MAX_BYTES) / estimateBytes(plan))),
    comparedSteps: 3,
    steps,
    examples: steps * batch,
    evaluateEvery: Math.ceil(steps / EVALUATIONS),
    baseline: frequencyBaseline(plan.train, targets, architecture.vocabulary),
    readSeconds,
  };
}

export const runStudy: RunStudy<Parts> = async (run, files, params) => {
  const [texts, [words], [configFile]] = [ROLES.corpus, ROLES.vocabulary, ROLES.config].map(
    (wanted) => files.filter(({ role }) => role === wanted).map(({ ref }) => ref),
  );
  const names = files.map(({ ref }) => ref.name);
  if (!words || texts.length === 0) {
    const missing = [
      texts.length === 0 && "text to learn from",
      !words && "a WordPiece vocabulary",
    ];
    const message = `${formatNames(names, 3)}: training a BERT also takes ${missing.filter(Boolean).join(" and ")}.`;
    return run.ask({ message, detail: {} });
  }

  run.stage("Reading the vocabulary");
  run.pool.start(1);
  const vocabulary = readVocabulary(
    words.name,
    readSmallText(words, MAX_VOCABULARY_BYTES, "a vocabulary"),
  );
  const config = configOf(configFile, { file: words.name, size: vocabulary.size });
  const given = config.architecture;
  const architecture = params.size === "scaled-down" ? scaledDown(given) : given;
  const length = Math.max(3, Math.min(params.length, config.maxLength));
  const dimensions = { architecture, length, batch: params.batch };
  const question = await sizeQuestion(configFile?.name ?? words.name, dimensions, params, () =>
    run.pool.call(0, "Setting up", "matrixRate"),
  );
  if (question) return run.ask(question);

  run.stage("Reading the text");
  const start = performance.now();
  const { unknownShare, ...corpus } = run.pool.locally(PHASES.input, () =>
    readCorpus(texts, vocabulary, length),
  );
  const readSeconds = (performance.now() - start) / 1000;

  const shape = describeShape(architecture);
  if (!configFile) run.caveat(`No config was given, so the model has ${shape}.`);
  if (JSON.stringify(architecture) !== JSON.stringify(given)) {
    run.caveat(
      `The config's ${describeShape(given)} were scaled down to ${shape}. A wider model spends more of its time in matrix products.`,
    );
  }
  if (length < params.length) run.caveat(`The config allows sequences of only ${length} tokens.`);
  if (unknownShare > 0.05) run.caveat(`${formatPercent(unknownShare)} of the tokens are [UNK].`);
  const input: Input = {
    files: names,
    corpusFiles: texts.length,
    trainTokens: corpus.train.length,
    heldOutTokens: corpus.heldOut.length,
    vocabulary: vocabulary.size,
    cased: vocabulary.cased,
    layers: architecture.layers,
    hidden: architecture.hidden,
  };
  run.emit({ type: "input", input });

  const { steps, seed, samples } = params;
  const plan = { ...dimensions, ...corpus, special: vocabulary.special, steps, seed };
  return { input, answer: await train(run, jobFor(plan, readSeconds), samples) };
};
