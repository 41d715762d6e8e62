/** Which parts of the input and the answer a Report and its links may hold. */
import { answerSchema, trioSchema, windowSchema, type Trio } from "../../domains/genetics/answer";
import { byEvidence } from "../../domains/genetics/present";
import { rounded } from "../../report/format";
import { z } from "../../report/zod";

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

const sharedAnswer = answerSchema.omit({ popmap_notes: true });
const numberedWindows = z.array(windowSchema.extend({ chrom: z.string().regex(/^#\d+$/) }));
const sharedTrios = z.array(trioSchema.extend({ windows: numberedWindows.optional() }));

/** Of many trios, a short link has room for the strongest alone. */
const briefTrios = z
  .array(trioSchema.omit({ sums: true, windows: true }))
  .transform((trios): Trio[] =>
    trios.length > 1 ? rounded(byEvidence(trios).slice(0, 2), 4) : trios,
  );

export const answerSchemas = {
  whole: answerSchema,
  shared: sharedAnswer.extend({ trios: sharedTrios, trios_other_derived: sharedTrios.optional() }),
  brief: sharedAnswer
    .omit({ populations: true, windowing: true })
    .extend({ trios: briefTrios, trios_other_derived: briefTrios.optional() }),
};
