/** The study's parameters, input and answer, and which parts of them may go into a link. */
import { predictedSchema } from "../../analysis/placement";
import { MAX_PREDICTORS } from "../../domains/regression/model";
import {
  datasetParam,
  fileName,
  seedParam,
  withBriefChecks,
  withChecks,
} from "../../engine/benchmark/schemas";
import { gpuTimingParams } from "../../engine/params";
import { levels, type Parsed } from "../../report/levels";
import { z } from "../../report/zod";

const count = z.int().nonnegative();

const shared = withChecks.extend({ predicted: z.array(predictedSchema).optional() });

export const schemas = {
  params: z.object({
    rows: z
      .int()
      .min(2)
      .max(25_000_000)
      .default(1_000_000)
      .meta({ title: "Rows", description: "N, to simulate when there is no file" }),
    predictors: z
      .int()
      .positive()
      .max(MAX_PREDICTORS)
      .default(2)
      .meta({ title: "Predictors", description: "K, to simulate when there is no file" }),
    evaluations: z.int().min(3).max(10_000).default(5).meta({
      title: "Evaluations",
      description: "of the gradient in one run, each waiting for the last",
    }),
    seed: seedParam.meta({
      title: "Seed",
      description: "of the data and of the parameters' values",
    }),
    response: z.string().optional().meta({
      title: "Response",
      description: "its column's name or number; by default y, or else the last",
    }),
    dataset: datasetParam,
    ...gpuTimingParams,
  }),
  input: levels(
    { simulated: z.boolean(), rows: count, predictors: count, rowsWithGaps: count },
    fileName,
  ),
  answer: {
    whole: shared.extend({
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
    shared,
    brief: withBriefChecks,
  },
};

export type Shapes = Parsed<typeof schemas>;
