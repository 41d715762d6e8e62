import { datasetParam, sideParam } from "../../engine/benchmark/schemas";
import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";

export const paramsSchema = z.object({
  n: sideParam.default(300).meta({ title: "Columns n", description: "of the random matrix" }),
  m: sideParam
    .optional()
    .meta({ title: "Rows m", description: "of the random matrix; by default n" }),
  dataset: datasetParam,
  samples: timingParams.samples,
});

export type Params = z.infer<typeof paramsSchema>;
