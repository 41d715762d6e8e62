/** The study's parameters, input and answer, and which parts of them may go into a link. */
import { fileName, withBriefChecks, withChecks } from "../../engine/benchmark/schemas";
import { gpuTimingParams } from "../../engine/params";
import { levels, type Parsed } from "../../report/levels";
import { z } from "../../report/zod";

const count = z.int().nonnegative();
const answer = withChecks.extend({ values: count });

export const schemas = {
  params: z.object({
    size: z
      .int()
      .positive()
      .optional()
      .meta({ title: "Size", description: "given to setup; by default the module's own" }),
    tolerance: z.number().nonnegative().optional().meta({
      title: "Tolerance",
      description: "of the largest value; by default from the type and the size",
    }),
    ...gpuTimingParams,
  }),
  input: levels({ bytes: count, size: z.int().positive().optional() }, fileName),
  answer: { whole: answer, shared: answer, brief: withBriefChecks.extend({ values: count }) },
};

export type Shapes = Parsed<typeof schemas>;
