import { trainingParams } from "../../domains/training/params";
import { z } from "../../report/zod";

export const paramsSchema = z.object({
  steps: z
    .int()
    .positive()
    .max(1e6)
    .default(200)
    .meta({ title: "Steps", description: "batches to train on" }),
  length: z
    .int()
    .min(8)
    .max(512)
    .default(32)
    .meta({ title: "Length", description: "tokens in a sequence" }),
  size: z.enum(["as-given", "scaled-down"]).optional().meta({
    title: "Size",
    description: "the config's model, or at most 2 layers of width 64; asked if it is too large",
  }),
  ...trainingParams(16),
});

const count = z.int().positive();

const sharedInput = z.object({
  corpusFiles: count,
  trainTokens: count,
  heldOutTokens: count,
  vocabulary: count,
  cased: z.boolean(),
  layers: count,
  hidden: count,
});

export const inputSchemas = {
  whole: sharedInput.extend({ files: z.array(z.string()).optional() }),
  shared: sharedInput,
  brief: sharedInput,
};

export type Params = z.infer<typeof paramsSchema>;
export type Input = z.infer<typeof inputSchemas.whole>;

/** The `detail` of a question. */
export interface Offer {
  /** The shape of the scaled-down model. Absent where a file is missing. */
  smaller?: string;
  fitsMemory?: boolean;
}
