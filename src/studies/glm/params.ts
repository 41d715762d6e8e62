import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";

/** Each thread of the kernel keeps a sum for every predictor. */
export const MAX_PREDICTORS = 48;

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
  seed: z
    .int()
    .nonnegative()
    .max(2 ** 32 - 1)
    .default(1)
    .meta({ title: "Seed", description: "of the data and of the parameters' values" }),
  response: z.string().optional().meta({
    title: "Response",
    description: "its column's name or number; by default y, or else the last",
  }),
  dataset: z
    .string()
    .optional()
    .meta({ title: "Dataset", description: "its path, in an HDF5 file with several" }),
  ...timingParams,
});

export type Params = z.infer<typeof paramsSchema>;
