import { z } from "../../report/zod";
import { ARMS, DESCRIPTORS, QUANTITIES, recordOf, STATISTICS } from "./quantities";

const count = z.int().nonnegative();
const share = z.number().min(0).max(1);
const value = z.number().nullable();

function each<Key extends string, Schema extends z.ZodType>(
  keys: readonly Key[],
  schema: Schema,
): z.ZodObject<Record<Key, Schema>> {
  return z.object(recordOf(keys, () => schema));
}

/** Of the replicates in which the value is defined. */
const spread = z.object({ defined: count, mean: value, sd: value });

/** Bin `i` is centred on `(first + i) * width`. */
const histogram = each(ARMS, z.array(count).max(100)).extend({
  first: z.int(),
  width: z.number().positive(),
});

const summary = each(ARMS, spread).extend({
  /** A replicate counts as a detection when it is strictly beyond this, in the statistic's tail. */
  cutoff: value,
  /** Where ties at the extreme leave no cut-off: their share of the null. */
  tied: share.optional(),
  falsePositives: share.nullable(),
  power: z.object({ value: share, low: share, high: share }).nullable(),
  twoStandardErrors: z.object({ claimed: share, falsePositives: share }).nullable(),
  histogram: histogram.nullable(),
});

const brief = z.object({
  replicates: each(ARMS, count),
  falsePositiveRate: z.number().gt(0).max(1),
  statistics: each(STATISTICS, summary),
});

const shared = brief.extend({ descriptors: each(DESCRIPTORS, each(ARMS, spread)).optional() });

export const answerSchemas = {
  /** Only a shard has `values`: each replicate's own. */
  whole: shared.extend({ values: each(ARMS, each(QUANTITIES, z.array(value))).optional() }),
  shared,
  brief,
};

const sharedInput = z.object({
  /** In P1, P2, P3 and the outgroup. */
  haplotypes: z.array(count).length(4),
  length: count.nullable(),
  /** Of replicates that whyslow simulated. */
  simulated: z
    .object({ version: count, seed: count, gamma: share, timeUnit: z.number() })
    .optional(),
  /** Of replicates that were read. */
  bytes: count.optional(),
  /** Of a shard, its number. Of a shard or a merged Report, how many there are. */
  shard: count.optional(),
  shards: count.optional(),
});

export const inputSchemas = {
  whole: sharedInput.extend({ files: each(ARMS, z.array(z.string())).optional() }),
  shared: sharedInput,
  brief: sharedInput,
};

export type Spread = z.infer<typeof spread>;
export type Histogram = z.infer<typeof histogram>;
export type Summary = z.infer<typeof summary>;
export type Answer = z.infer<typeof answerSchemas.whole>;
export type Input = z.infer<typeof inputSchemas.whole>;
