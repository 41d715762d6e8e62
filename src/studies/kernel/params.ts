import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";

export const paramsSchema = z.object({
  size: z
    .int()
    .positive()
    .optional()
    .meta({ title: "Size", description: "given to setup; by default the module's own" }),
  tolerance: z.number().nonnegative().optional().meta({
    title: "Tolerance",
    description: "of the largest value; by default 1e-9, or 1e-4 for float32",
  }),
  ...timingParams,
});

export type Params = z.infer<typeof paramsSchema>;
