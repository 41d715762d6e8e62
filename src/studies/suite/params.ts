import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";

export const paramsSchema = z.object({
  kernels: z.enum(["tuned", "plain"]).default("tuned").meta({
    title: "Kernels",
    description: "for the product and the SVD; training has kernels of its own",
  }),
  seconds: z
    .number()
    .min(1)
    .max(3600)
    .default(40)
    .meta({ title: "Seconds", description: "of timing, for all four together" }),
  samples: timingParams.samples
    .unwrap()
    .default(21)
    .meta({ title: "Samples", description: "timings of each workload" }),
});

export type Params = z.infer<typeof paramsSchema>;
