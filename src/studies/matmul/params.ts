import { sideParam } from "../../engine/benchmark/schemas";
import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";

export const paramsSchema = z.object({
  n: sideParam
    .default(1024)
    .meta({ title: "Size n", description: "columns of the random matrix B" }),
  m: sideParam
    .optional()
    .meta({ title: "Rows m", description: "of the random matrix A; by default n" }),
  k: sideParam
    .optional()
    .meta({ title: "Inner size k", description: "columns of A and rows of B; by default n" }),
  dtype: z.enum(["float32", "float64"]).optional().meta({
    title: "Precision",
    description: "by default that of your files, or float32 for random matrices",
  }),
  dataset: z.array(z.string().min(1)).min(1).max(2).optional().meta({
    title: "HDF5 datasets",
    description: "the path of one matrix, or of two as in /A,/B",
  }),
  ...timingParams,
});

export type Params = z.infer<typeof paramsSchema>;
