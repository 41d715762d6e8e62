/** The shape of the study's input and answer, and which parts of them may go into a link. */
import { withFileName } from "../../engine/benchmark/schemas";
import { z } from "../../report/zod";

const size = z.int().positive();
const magnitude = z.number().nonnegative();

export const inputSchemas = withFileName({ random: z.boolean(), rows: size, columns: size });

const check = z.object({
  variant: z.string(),
  label: z.string(),
  reconstruction: magnitude,
  orthogonality: magnitude,
  allowed: magnitude,
});

const briefAnswer = z.object({
  rank: z.int().nonnegative(),
  /** The largest singular value over the smallest. Null for a matrix of less than full rank. */
  condition: magnitude.nullable(),
  /** Some of the singular values, rounded, by their place from 1. The first and last are among them. */
  outline: z.array(z.tuple([size, magnitude])).min(1),
  checks: z.array(check),
});

const sharedAnswer = briefAnswer.extend({ singular_values: z.array(magnitude).optional() });

export const answerSchemas = {
  whole: sharedAnswer.extend({ notes: z.array(z.string()).optional() }),
  shared: sharedAnswer,
  brief: briefAnswer,
};

export type Input = z.infer<typeof inputSchemas.whole>;
export type Answer = z.infer<typeof answerSchemas.whole>;
