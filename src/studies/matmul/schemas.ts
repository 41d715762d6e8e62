/** The study's parameters, input and answer, and which parts of them may go into a link. */
import { sideParam } from "../../engine/benchmark/schemas";
import { gpuTimingParams } from "../../engine/params";
import { levels, type Parsed } from "../../report/levels";
import { z } from "../../report/zod";

const size = z.int().positive();
const dtype = z.enum(["float32", "float64"]);
const check = z.object({
  variant: z.string(),
  label: z.string(),
  error: z.number(),
  allowed: z.number(),
});

export const schemas = {
  params: z.object({
    n: sideParam
      .default(1024)
      .meta({ title: "Size n", description: "columns of the random matrix B" }),
    m: sideParam
      .optional()
      .meta({ title: "Rows m", description: "of the random matrix A; by default n" }),
    k: sideParam
      .optional()
      .meta({ title: "Inner size k", description: "columns of A and rows of B; by default n" }),
    dtype: dtype.optional().meta({
      title: "Precision",
      description: "by default that of your files, or float32 for random matrices",
    }),
    dataset: z.array(z.string().min(1)).min(1).max(2).optional().meta({
      title: "HDF5 datasets",
      description: "the path of one matrix, or of two as in /A,/B",
    }),
    ...gpuTimingParams,
  }),
  input: levels(
    { form: z.enum(["random", "A B", "AᵀA", "AAᵀ"]), m: size, k: size, n: size, dtype },
    { operands: z.array(z.string()).optional() },
  ),
  answer: levels(
    { shape: z.tuple([size, size]), checks: z.array(check) },
    {
      /** Frobenius's. */
      norm: z.number().optional(),
      /** The first rows and columns of the product. */
      corner: z.array(z.array(z.number().nullable())).optional(),
      notes: z.array(z.string()).optional(),
    },
  ),
};

export type Shapes = Parsed<typeof schemas>;
