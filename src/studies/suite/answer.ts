import { z } from "../../report/zod";
import { WORKLOAD_IDS } from "./workloads";

export const inputSchema = z.object({ kernels: z.enum(["tuned", "plain"]) });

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

export const answerSchema = z.object({ workloads: z.array(workload) });

export type Input = z.infer<typeof inputSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type Workload = z.infer<typeof workload>;
