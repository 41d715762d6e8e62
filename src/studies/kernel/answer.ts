/** The shape of the study's input and answer, and which parts of them may go into a link. */
import { withBriefChecks, withChecks, withFileName } from "../../engine/benchmark/schemas";
import { z } from "../../report/zod";

export const inputSchemas = withFileName({
  bytes: z.int().nonnegative(),
  size: z.int().positive().optional(),
});

const values = z.int().nonnegative();
const sharedAnswer = withChecks.extend({ values });

export const answerSchemas = {
  whole: sharedAnswer,
  shared: sharedAnswer,
  brief: withBriefChecks.extend({ values }),
};

export type Input = z.infer<typeof inputSchemas.whole>;
export type Answer = z.infer<typeof sharedAnswer>;
