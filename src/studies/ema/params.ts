import { datasetParam, seedParam } from "../../engine/benchmark/schemas";
import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";

export const paramsSchema = z.object({
  lookback: z
    .int()
    .positive()
    .max(1_000_000)
    .default(90)
    .meta({ title: "Lookback", description: "the span of pandas' ewm: a = 2 / (lookback + 1)" }),
  layout: z
    .enum(["time-by-paths", "paths-by-time"])
    .default("time-by-paths")
    .meta({ title: "Layout", description: "whether a row is a time step or a whole path" }),
  paths: z
    .int()
    .positive()
    .max(1_000_000)
    .default(1000)
    .meta({ title: "Paths", description: "to simulate, when there is no file" }),
  steps: z
    .int()
    .min(2)
    .max(50_000_000)
    .default(2520)
    .meta({ title: "Time steps", description: "to simulate, when there is no file" }),
  seed: seedParam.meta({ title: "Seed", description: "of the simulation" }),
  dataset: datasetParam,
  ...timingParams,
});

export type Params = z.infer<typeof paramsSchema>;
