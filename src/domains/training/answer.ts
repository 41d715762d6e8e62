/** What a Report says of a training: counts, times and scores, and none of the user's text. */
import { levels } from "../../report/levels";
import { z } from "../../report/zod";
import { bertParams, cnnParams } from "./params";
import { PHASE_IDS } from "./step/phases";

const amount = z.number().nonnegative();
const count = z.int().nonnegative();
const phases = z.record(z.enum(PHASE_IDS), amount);

const score = z.object({ loss: z.number(), accuracy: amount });
/** `seconds` counts from the start of the training, reading and compiling included. */
const point = score.extend({ step: count, seconds: amount });

const answer = z.object({
  weights: count,
  /** Seconds in a step, and the loss of the last step that was compared. */
  compared: z.array(
    z.object({ variant: z.string(), label: z.string(), loss: z.number().nullable(), phases }),
  ),
  /** For one tuned step on one worker. */
  matrix: z.object({ seconds: z.number().positive(), matrixSeconds: amount, flops: amount }),
  trainedBy: z.string(),
  steps: count,
  plannedSteps: z.int().positive(),
  examples: count,
  seconds: amount,
  phases,
  /** On the held-out data, of guessing by how common each answer is in training. */
  baseline: score,
  /** Means over the steps since the point before. */
  train: z.array(point),
  heldOut: z.array(point).min(1),
});

export type Answer = z.infer<typeof answer>;
export type Point = z.infer<typeof point>;
export type Baseline = z.infer<typeof score>;

export function bestOf(points: readonly Point[]): Point {
  return points.reduce((best, each) => (each.accuracy > best.accuracy ? each : best));
}

const BRIEF_POINTS = 10;

/** Keeps the ends and the best point, which the text and the findings cite. */
function thinned(points: Point[]): Point[] {
  const every = Math.ceil(points.length / BRIEF_POINTS);
  const best = points.length > 0 && bestOf(points);
  return points.filter((each, at) => at % every === 0 || at === points.length - 1 || each === best);
}

const answerLevels = {
  whole: answer,
  shared: answer,
  brief: answer.transform((all) => ({
    ...all,
    train: thinned(all.train),
    heldOut: thinned(all.heldOut),
  })),
};

const size = z.int().positive();

export const cnnSchemas = {
  params: cnnParams,
  input: levels(
    {
      trainSentences: size,
      devSentences: size,
      classes: size,
      vocabulary: size,
      /** In words, of the training set. */
      meanLength: z.number().positive(),
      longest: size,
    },
    { files: z.object({ train: z.string(), dev: z.string() }).optional() },
  ),
  answer: answerLevels,
};

export const bertSchemas = {
  params: bertParams,
  input: levels(
    {
      corpusFiles: size,
      trainTokens: size,
      heldOutTokens: size,
      vocabulary: size,
      cased: z.boolean(),
      layers: size,
      hidden: size,
    },
    { files: z.array(z.string()).optional() },
  ),
  answer: answerLevels,
};

export type CnnInput = z.infer<typeof cnnSchemas.input.whole>;
export type BertInput = z.infer<typeof bertSchemas.input.whole>;
