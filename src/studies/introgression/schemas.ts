/** Which parts of the input and the answer a Report and its links may hold. */
import {
  answerSchema,
  derivedSchema,
  exploredSchema,
  trioSchema,
  windowSchema,
} from "../../domains/genetics/answer";
import { z } from "../../report/zod";
import { forShortLink } from "./link-answer";

const count = z.int().nonnegative();

const sharedInput = z.object({
  format: z.string(),
  bytes: count,
  samples: count,
  splittable: z.boolean(),
  /** Whether it is gzip in one stream, not in blocks. */
  gzipped: z.boolean().optional(),
  /** Wall time of the one reading of the whole file. */
  readSeconds: z.number().optional(),
  /** In a link, whose call tree may be cut: the share of that reading spent on decompression. */
  inflating: z.number().optional(),
  /** The workers' time for that reading, and a prediction of it in a format that is quicker to read. */
  quicker: z
    .object({
      format: z.enum(["plink", "packed", "npy"]),
      measured: z.number(),
      predicted: z.number(),
    })
    .optional(),
});

export const inputSchemas = {
  whole: sharedInput.extend({ file: z.string().optional(), populations: z.string().optional() }),
  shared: sharedInput,
  brief: sharedInput,
};

export type Input = z.infer<typeof inputSchemas.whole>;

const sharedAnswer = answerSchema.omit({
  popmap_notes: true,
  sample_named: true,
  first_rows: true,
});
const numberedWindows = z.array(windowSchema.extend({ chrom: z.string().regex(/^#\d+$/) }));
const sharedTrio = trioSchema.extend({ windows: numberedWindows.optional() });

const sharedExplored = z.array(exploredSchema.extend({ trio: sharedTrio }));

const briefTrio = trioSchema.omit({ sums: true, windows: true });

export const answerSchemas = {
  whole: answerSchema,
  shared: sharedAnswer.extend({
    trios: z.array(sharedTrio),
    trios_other_derived: z.array(sharedTrio).optional(),
    explored: sharedExplored.optional(),
  }),
  brief: sharedAnswer
    .omit({ populations: true, windowing: true })
    .extend({
      trios: z.array(briefTrio),
      trios_other_derived: z.array(briefTrio).optional(),
      explored: z.array(z.object({ trio: briefTrio, derived: derivedSchema })).optional(),
    })
    .transform(forShortLink),
};
