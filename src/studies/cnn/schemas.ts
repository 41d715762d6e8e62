import { trainingParams } from "../../domains/training/params";
import { z } from "../../report/zod";

export const paramsSchema = z.object({
  epochs: z
    .int()
    .positive()
    .max(200)
    .default(20)
    .meta({ title: "Epochs", description: "passes over the training set" }),
  ...trainingParams(32),
});

const count = z.int().positive();

const sharedInput = z.object({
  trainSentences: count,
  devSentences: count,
  classes: count,
  vocabulary: count,
  /** In words, of the training set. */
  meanLength: z.number().positive(),
  longest: count,
});

export const inputSchemas = {
  whole: sharedInput.extend({ files: z.object({ train: z.string(), dev: z.string() }).optional() }),
  shared: sharedInput,
  brief: sharedInput,
};

export type Params = z.infer<typeof paramsSchema>;
export type Input = z.infer<typeof inputSchemas.whole>;
