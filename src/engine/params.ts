import { z } from "../report/zod";

/** The parameters of every study that times variants. */
export const timingParams = {
  workers: z
    .int()
    .positive()
    .max(256)
    .optional()
    .meta({ title: "Workers", description: "by default one for each core" }),
  samples: z
    .int()
    .min(3)
    .max(100)
    .default(7)
    .meta({ title: "Timings", description: "how often each variant is timed" }),
};

/** Those of a study that has variants on the GPU. */
export const gpuTimingParams = {
  ...timingParams,
  gpu: z
    .boolean()
    .optional()
    .meta({ title: "Use the GPU", description: "false leaves it untouched; by default true" }),
};
