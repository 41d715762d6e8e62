import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";

export function trainingParams(batch: number): typeof timingParams & {
  batch: z.ZodDefault<z.ZodInt>;
  seed: z.ZodDefault<z.ZodInt>;
} {
  return {
    batch: z
      .int()
      .min(2)
      .max(512)
      .default(batch)
      .meta({ title: "Batch", description: "examples in each step, over all workers" }),
    seed: z
      .int()
      .min(0)
      .max(2 ** 31 - 1)
      .default(1)
      .meta({ title: "Seed", description: "of the first weights and the order of examples" }),
    ...timingParams,
  };
}
