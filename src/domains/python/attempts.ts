/** What `whyslow fix` adds to the answer of a program. */
import { z } from "../../report/zod";

const ratio = z.number().positive();
const bytes = z.number().nonnegative();
const place = { file: z.string().optional(), line: z.int().nonnegative().optional() };

/** How many times faster the whole program is. */
const gain = {
  speedup: ratio.nullable(),
  /** Holds the true ratio 95 times in 100. */
  interval: z.tuple([ratio, ratio]).optional(),
  /** Only the first calls of one function were timed, and the rest is worked out from them. */
  predicted: z.literal(true).optional(),
};

/** Our own words and figures, and names from the source. */
const attempt = z.object({
  /** The cause that it is meant to cure, or "edit" for the user's own. */
  rule: z.string(),
  title: z.string(),
  ...place,
  /** Null if it did not finish, or nothing stable could be compared. */
  agrees: z.boolean().nullable(),
  /** Over the program with the fixes that were kept before it. Null unless it agrees. */
  ...gain,
  kept: z.boolean(),
  /** Why it was kept or rejected. */
  reason: z.string(),
  /** What was found the same, as in "printed output" and "2 files". */
  compared: z.array(z.string()).optional(),
  /** How many values, lines and files were left out, since the original's own runs differ in them. */
  varying: z.int().nonnegative().optional(),
  /** Relative, among the floating-point values, all of which were within their tolerance. */
  largestDifference: z.number().nonnegative().optional(),
  peakBytes: bytes.optional(),
  /** Where the edited program spends most of its time. The line is one of the edited text. */
  remaining: z
    .object({ rule: z.string(), ...place, title: z.string(), evidence: z.string() })
    .optional(),
});

/** Source text. A diff is against the program with the fixes that were kept before it. */
const withDiff = attempt.extend({ diff: z.string().optional() });

/** The program's output, and so the user's data. */
const withOutput = withDiff.extend({
  /** The first output that differed. A side is null where it has no such output. */
  difference: z
    .object({ where: z.string(), expected: z.string().nullable(), actual: z.string().nullable() })
    .optional(),
  /** The last lines that it printed, if it failed. */
  failure: z.string().optional(),
});

/** The kept fixes together, against the original. */
const patched = z
  .object({
    ...gain,
    peakBytes: bytes.optional(),
    originalPeakBytes: bytes.optional(),
    /** `--write` put the patch into the user's files. */
    written: z.literal(true).optional(),
  })
  .optional();

const patch = z.string().optional();

/** The fields for any link, and for a saved Report. */
export const fixFields = {
  shared: { fixes: z.array(attempt).optional(), patched },
  whole: { fixes: z.array(withOutput).optional(), patched, patch },
};

/** The ids and labels of the Report's two variants, once a fix is kept. */
export const ORIGINAL = "original";
export const PATCHED = "patched";

export type Attempt = z.infer<typeof withOutput>;
export type FixAnswer = z.infer<z.ZodObject<typeof fixFields.whole>>;
export type Gain = z.infer<z.ZodObject<typeof gain>>;
