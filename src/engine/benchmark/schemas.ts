/** Parameters and parts of a Report that the benchmarks of numeric data have in common. */
import { checkSchema } from "../../analysis/placement";
import { MAX_VALUES } from "../../io/numeric/table";
import { z } from "../../report/zod";

export const datasetParam = z
  .string()
  .optional()
  .meta({ title: "HDF5 dataset", description: "its path, if the file holds several" });

export const seedParam = z
  .int()
  .nonnegative()
  .max(2 ** 32 - 1)
  .default(1);

/** Rows or columns of a matrix that is drawn at random. */
export const sideParam = z.int().positive().max(MAX_VALUES);

/** The name of an input's file, which is saved and goes into no link. */
export const fileName = { file: z.string().optional() };

export const withChecks = z.object({ checks: z.array(checkSchema) });
export const withBriefChecks = z.object({ checks: z.array(checkSchema.omit({ steps: true })) });
