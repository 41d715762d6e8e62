import { MAX_PREDICTORS } from "../../domains/regression/model";
import { datasetParam, seedParam } from "../../engine/benchmark/schemas";
import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";

export const paramsSchema = z.object({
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
  seed: seedParam.meta({ title: "Seed", description: "of the data and of the parameters' values" }),
  response: z.string().optional().meta({
    title: "Response",
    description: "its column's name or number; by default y, or else the last",
  }),
  dataset: datasetParam,
  ...timingParams,
});

export type Params = z.infer<typeof paramsSchema>;
