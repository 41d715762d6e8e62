/** The study's parameters, input and answer, and which parts of them may go into a link. */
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

export const schemas = {
  params: z.object({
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
    ...gpuTimingParams,
  }),
  input: levels({ simulated: z.boolean(), paths: count, steps: count, gaps: count }, fileName),
  answer: {
    whole: withChecks.extend({
      /** The first paths' averages at the last step, in float64. */
      last: z.array(z.object({ name: z.string(), value: z.number().nullable() })).optional(),
      /** The same from each variant that ran those paths to their end. */
      byVariant: z.record(z.string(), z.array(z.number().nullable())).optional(),
      leftOut: z.array(z.string()).optional(),
    }),
    shared: withChecks,
    brief: withBriefChecks,
  },
};

export type Shapes = Parsed<typeof schemas>;
