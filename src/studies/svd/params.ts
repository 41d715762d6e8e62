import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";
import { side } from "../matmul/params";

export const paramsSchema = z.object({
  n: side.default(300).meta({ title: "Columns n", description: "of the random matrix" }),
  m: side.optional().meta({ title: "Rows m", description: "of the random matrix; by default n" }),
  dataset: z
    .string()
    .optional()
    .meta({ title: "HDF5 dataset", description: "its path, if the file holds several" }),
  samples: timingParams.samples,
});

export type Params = z.infer<typeof paramsSchema>;
