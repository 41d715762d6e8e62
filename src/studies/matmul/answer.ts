/** The shape of the study's input and answer, and which parts of them may go into a link. */
import { z } from "../../report/zod";

const size = z.int().positive();

const sharedInput = z.object({
  form: z.enum(["random", "A B", "AᵀA", "AAᵀ"]),
  m: size,
  k: size,
  n: size,
  dtype: z.enum(["float32", "float64"]),
});

export const inputSchemas = {
  whole: sharedInput.extend({ operands: z.array(z.string()).optional() }),
  shared: sharedInput,
  brief: sharedInput,
};

const check = z.object({
  variant: z.string(),
  label: z.string(),
  error: z.number(),
  allowed: z.number(),
});
const sharedAnswer = z.object({ shape: z.tuple([size, size]), checks: z.array(check) });

export const answerSchemas = {
  whole: sharedAnswer.extend({
    /** Frobenius's. */
    norm: z.number().optional(),
    /** The first rows and columns of the product. */
    corner: z.array(z.array(z.number().nullable())).optional(),
    notes: z.array(z.string()).optional(),
  }),
  shared: sharedAnswer,
  brief: sharedAnswer,
};

export type Input = z.infer<typeof inputSchemas.whole>;
export type Answer = z.infer<typeof answerSchemas.whole>;
