/** The study's parameters, input and answer, and which parts of them may go into a link. */
import { timingParams } from "../../engine/params";
import { levels, type Parsed } from "../../report/levels";
import { z } from "../../report/zod";
import { WORKLOAD_IDS } from "./workloads";

const kernels = z.enum(["tuned", "plain"]);

const workload = z.object({
  id: z.enum(WORKLOAD_IDS),
  /** Operations a second, or examples a second in training. It and `spread` wait for the timings. */
  rate: z.number().nonnegative().optional(),
  /** The median distance of a sample from the median time, as a share of that time. */
  spread: z.number().nonnegative().optional(),
  /** Of training: the part of its time that goes to matrix products, and its last loss. */
  matrixShare: z.number().min(0).max(1).optional(),
  loss: z.number().optional(),
});

export const schemas = {
  params: z.object({
    kernels: kernels.default("tuned").meta({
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
  }),
  input: levels({ kernels }, {}),
  answer: levels({ workloads: z.array(workload) }, {}),
};

export type Shapes = Parsed<typeof schemas>;
export type Workload = z.infer<typeof workload>;
