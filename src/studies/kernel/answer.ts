/** The shape of the study's input and answer, and which parts of them may go into a link. */
import { checkSchema } from "../../analysis/placement";
import { z } from "../../report/zod";

const sharedInput = z.object({ bytes: z.int().nonnegative(), size: z.int().positive().optional() });

export const inputSchemas = {
  whole: sharedInput.extend({ file: z.string().optional() }),
  shared: sharedInput,
  brief: sharedInput,
};

const sharedAnswer = z.object({ values: z.int().nonnegative(), checks: z.array(checkSchema) });

export const answerSchemas = {
  whole: sharedAnswer,
  shared: sharedAnswer,
  brief: sharedAnswer.extend({ checks: z.array(checkSchema.omit({ steps: true })) }),
};

export type Input = z.infer<typeof inputSchemas.whole>;
export type Answer = z.infer<typeof sharedAnswer>;
