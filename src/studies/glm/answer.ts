/** The shape of the study's input and answer, and which parts of them may go into a link. */
import { withBriefChecks, withChecks, withFileName } from "../../engine/benchmark/schemas";
import { z } from "../../report/zod";

const count = z.int().nonnegative();

export const inputSchemas = withFileName({
  simulated: z.boolean(),
  rows: count,
  predictors: count,
  rowsWithGaps: count,
});

export const answerSchemas = {
  whole: withChecks.extend({
    /** In float64, at the last values of the parameters, for the model with X * 2. */
    last: z
      .object({
        response: z.string(),
        logDensity: z.number(),
        parameters: z.array(
          z.object({ name: z.string(), value: z.number(), gradient: z.number() }),
        ),
      })
      .optional(),
    /** Each variant's log density there and then its gradient, with `gamma` where its model has one. */
    byVariant: z.record(z.string(), z.array(z.number().nullable())).optional(),
    gamma: z.number().optional(),
    leftOut: z.array(z.string()).optional(),
  }),
  shared: withChecks,
  brief: withBriefChecks,
};

export type Input = z.infer<typeof inputSchemas.whole>;
export type Answer = z.infer<typeof answerSchemas.whole>;
