/** The study's parameters, input and answer, and which parts of them may go into a link. */
import { datasetParam, fileName, sideParam } from "../../engine/benchmark/schemas";
import { timingParams } from "../../engine/params";
import { levels, type Parsed } from "../../report/levels";
import { z } from "../../report/zod";

const size = z.int().positive();
const magnitude = z.number().nonnegative();

const check = z.object({
  variant: z.string(),
  label: z.string(),
  reconstruction: magnitude,
  orthogonality: magnitude,
  allowed: magnitude,
});

const briefAnswer = z.object({
  rank: z.int().nonnegative(),
  /** The largest singular value over the smallest. Null for a matrix of less than full rank. */
  condition: magnitude.nullable(),
  /** Some of the singular values, rounded, by their place from 1. The first and last are among them. */
  outline: z.array(z.tuple([size, magnitude])).min(1),
  checks: z.array(check),
});

const sharedAnswer = briefAnswer.extend({ singular_values: z.array(magnitude).optional() });

export const schemas = {
  params: z.object({
    n: sideParam.default(300).meta({ title: "Columns n", description: "of the random matrix" }),
    m: sideParam
      .optional()
      .meta({ title: "Rows m", description: "of the random matrix; by default n" }),
    dataset: datasetParam,
    samples: timingParams.samples,
  }),
  input: levels({ random: z.boolean(), rows: size, columns: size }, fileName),
  answer: {
    whole: sharedAnswer.extend({ notes: z.array(z.string()).optional() }),
    shared: sharedAnswer,
    brief: briefAnswer,
  },
};

export type Shapes = Parsed<typeof schemas>;
