import { timingParams } from "../../engine/params";
import { z } from "../../report/zod";

export const MAX_REPLICATES = 1_000_000;

const described = (title: string, description: string): { title: string; description: string } => ({
  title,
  description,
});
const inUnits = (preset: number, title: string): z.ZodDefault<z.ZodNumber> =>
  z.number().nonnegative().default(preset).meta(described(title, "in time units ago"));
const wholes = z.array(z.coerce.number().int().positive());

/** All that the simulated values depend on. The defaults are the first case's. */
export const modelSchema = z.object({
  replicates: z
    .int()
    .positive()
    .max(MAX_REPLICATES)
    .default(200)
    .meta(described("Replicates", "of the null, and as many of the alternative")),
  seed: z.int().nonnegative().default(1).meta(described("Seed", "the same seed, the same result")),
  gamma: z
    .number()
    .min(0)
    .max(1)
    .default(0.1)
    .meta(described("Pulse size", "the share of P2 that comes from P3; 0 in the null")),
  timeUnit: z
    .number()
    .positive()
    .max(1e9)
    .default(100_000)
    .meta(described("Time unit", "generations; the case calls it N")),
  pulseTime: inUnits(1, "Pulse"),
  sisterSplit: inUnits(2, "Split of P1 and P2"),
  donorSplit: inUnits(3, "Split of P3"),
  outgroupSplit: inUnits(4, "Split of the outgroup"),
  populationSize: z
    .number()
    .min(1)
    .max(1e9)
    .default(10_000)
    .meta(described("Population size", "diploids in each, ancestral ones too")),
  length: z.int().positive().default(1_000_000).meta(described("Sequence length", "bases")),
  mutationRate: z
    .number()
    .nonnegative()
    .default(1e-8)
    .meta(described("Mutation rate", "a base and generation")),
  recombinationRate: z
    .number()
    .nonnegative()
    .default(7e-9)
    .meta(described("Recombination rate", "a base and generation")),
  haplotypes: wholes
    .min(1)
    .max(1000)
    .optional()
    .meta(described("Haplotypes", "one count, or one for each population; 100, or as in -I")),
});

export const paramsSchema = modelSchema.extend({
  falsePositiveRate: z
    .number()
    .gt(0)
    .max(0.5)
    .default(0.05)
    .meta(described("False-positive rate", "at which power is given")),
  order: wholes
    .length(4, "needs four numbers, as in 2,1,3,4")
    .optional()
    .meta(described("Order", "in ms files: the numbers of P1, P2, P3 and the outgroup")),
  nullFiles: z
    .array(z.string().min(1))
    .optional()
    .meta(described("Null files", "by default the ms files whose command has no gene flow")),
  shard: z
    .string()
    .regex(/^\d{1,7}\/\d{1,7}$/, "needs a part and a count, as in 3/10")
    .optional()
    .meta(described("Shard", "as in 3/10: one part of the replicates, for whyslow merge")),
  ...timingParams,
});

export type Params = z.infer<typeof paramsSchema>;
