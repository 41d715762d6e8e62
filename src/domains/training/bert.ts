/** From a corpus, a vocabulary and a config to the training of a BERT. */
import { readSmallText } from "../../io/content";
import type { FileRef } from "../../io/source";
import { formatPercent } from "../../report/format";
import type { BertInput } from "./answer";
import { readConfig } from "./bert/config";
import { readCorpus } from "./bert/corpus";
import { heldOutSequences } from "./bert/masking";
import type { Architecture, BertPlan, Dimensions } from "./bert/plan";
import { describeShape, estimateBytes, MAX_BYTES, scaledDown, toyArchitecture } from "./bert/size";
import { readVocabulary, type Vocabulary } from "./bert/vocabulary";
import type { Prepared, Training } from "./loop/training";
import { frequencyBaseline } from "./model/baseline";
import type { BertParams } from "./params";
import { AS_WRITTEN, TUNED } from "./variants";

export { sizeQuestion, type SmallerModel } from "./bert/too-large";

const EVALUATIONS = 10;
const MAX_VOCABULARY_BYTES = 10e6;
const MAX_CONFIG_BYTES = 1e6;

/** Running text fills every sequence, so there is no padding to save. */
const VARIANTS = [
  { ...AS_WRITTEN, description: "A kernel for each operation" },
  { ...TUNED, description: "The step compiled as a whole, on WebAssembly SIMD" },
];

/** All that is known before the corpus is read. */
interface BertSetUp {
  vocabulary: Vocabulary;
  dimensions: Dimensions;
  /** As the config gives it, if there is one. */
  given?: Architecture;
}

export function setUpBert(
  words: FileRef,
  configFile: FileRef | undefined,
  params: BertParams,
): BertSetUp {
  const text = readSmallText(words, MAX_VOCABULARY_BYTES, "a vocabulary");
  const vocabulary = readVocabulary(words.name, text);
  const config =
    configFile &&
    readConfig(configFile.name, readSmallText(configFile, MAX_CONFIG_BYTES, "a BERT config"), {
      file: words.name,
      size: vocabulary.size,
    });
  const given = config?.architecture;
  const whole = given ?? toyArchitecture(vocabulary.size);
  const dimensions = {
    architecture: params.size === "scaled-down" ? scaledDown(whole) : whole,
    length: Math.max(3, Math.min(params.length, config?.maxLength ?? Infinity)),
    batch: params.batch,
  };
  return { vocabulary, dimensions, given };
}

function trainingOf(plan: BertPlan): Training {
  const { batch, steps, architecture } = plan;
  const targets = heldOutSequences(plan).flatMap((sequence) => sequence.targets);
  return {
    plan,
    variants: VARIANTS,
    maxWorkers: Math.min(16, Math.floor((2 * MAX_BYTES) / estimateBytes(plan))),
    comparedSteps: 3,
    steps,
    examples: steps * batch,
    evaluateEvery: Math.ceil(steps / EVALUATIONS),
    baseline: frequencyBaseline(plan.train, targets, architecture.vocabulary),
  };
}

/** `names` are those of all the files, for the Report. */
export function prepareBert(
  { texts, names }: { texts: readonly FileRef[]; names: string[] },
  { vocabulary, dimensions, given }: BertSetUp,
  params: BertParams,
): Prepared<BertInput> {
  const { architecture, length } = dimensions;
  const { unknownShare, ...corpus } = readCorpus(texts, vocabulary, length);
  const shape = describeShape(architecture);
  const caveats = [
    given
      ? JSON.stringify(architecture) !== JSON.stringify(given) &&
        `The config's ${describeShape(given)} were scaled down to ${shape}. A wider model spends more of its time in matrix products.`
      : `No config was given, so the model has ${shape}.`,
    length < params.length && `The config allows sequences of only ${length} tokens.`,
    unknownShare > 0.05 && `${formatPercent(unknownShare)} of the tokens are [UNK].`,
  ];
  const { steps, seed } = params;
  return {
    input: {
      files: names,
      corpusFiles: texts.length,
      trainTokens: corpus.train.length,
      heldOutTokens: corpus.heldOut.length,
      vocabulary: vocabulary.size,
      cased: vocabulary.cased,
      layers: architecture.layers,
      hidden: architecture.hidden,
    },
    caveats: caveats.filter((caveat) => caveat !== false),
    training: trainingOf({ ...dimensions, ...corpus, special: vocabulary.special, steps, seed }),
  };
}
