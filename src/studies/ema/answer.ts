/** The shape of the study's input and answer, and which parts of them may go into a link. */
import { withBriefChecks, withChecks, withFileName } from "../../engine/benchmark/schemas";
import { z } from "../../report/zod";

const count = z.int().nonnegative();

export const inputSchemas = withFileName({
  simulated: z.boolean(),
  paths: count,
  steps: count,
  gaps: count,
});

export const answerSchemas = {
  whole: withChecks.extend({
    /** The first paths' averages at the last step, in float64. */
    last: z.array(z.object({ name: z.string(), value: z.number().nullable() })).optional(),
    /** The same from each variant that ran those paths to their end. */
    byVariant: z.record(z.string(), z.array(z.number().nullable())).optional(),
    leftOut: z.array(z.string()).optional(),
  }),
  shared: withChecks,
  brief: withBriefChecks,
};

export type Input = z.infer<typeof inputSchemas.whole>;
export type Answer = z.infer<typeof answerSchemas.whole>;
