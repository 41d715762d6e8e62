import { timingParams } from "../../engine/params";
import { formatParameter } from "../../report/format";
import { z } from "../../report/zod";

export const MAX_REPLICATES = 1_000_000;

const positiveIntegers = z.array(z.coerce.number().int().positive());
const timeOfEvent = (preset: number, title: string): z.ZodDefault<z.ZodNumber> =>
  z.number().nonnegative().default(preset).meta({ title, description: "in time units ago" });
const rate = (preset: number, title: string): z.ZodDefault<z.ZodNumber> =>
  z.number().nonnegative().default(preset).meta({ title, description: "a base and generation" });

/** All that the simulated values depend on. */
export const modelSchema = z.object({
  replicates: z
    .int()
    .positive()
    .max(MAX_REPLICATES)
    .default(200)
    .meta({ title: "Replicates", description: "of the null, and as many of the alternative" }),
  seed: z
    .int()
    .nonnegative()
    .default(1)
    .meta({ title: "Seed", description: "the same seed, the same result" }),
  gamma: z.number().min(0).max(1).default(0.1).meta({
    title: "Pulse size",
    description: "the share of P2 that comes from P3; 0 in the null",
  }),
  timeUnit: z
    .number()
    .positive()
    .max(1e9)
    .default(100_000)
    .meta({ title: "Time unit", description: "generations in one unit of the events below" }),
  pulseTime: timeOfEvent(1, "Pulse"),
  sisterSplit: timeOfEvent(2, "Split of P1 and P2"),
  donorSplit: timeOfEvent(3, "Split of P3"),
  outgroupSplit: timeOfEvent(4, "Split of the outgroup"),
  populationSize: z
    .number()
    .min(1)
    .max(1e9)
    .default(10_000)
    .meta({ title: "Population size", description: "diploids in each, ancestral ones too" }),
  length: z
    .int()
    .positive()
    .default(1_000_000)
    .meta({ title: "Sequence length", description: "bases" }),
  mutationRate: rate(1e-8, "Mutation rate"),
  recombinationRate: rate(7e-9, "Recombination rate"),
  haplotypes: positiveIntegers.min(1).max(1000).optional().meta({
    title: "Haplotypes",
    description: "one count, or one for each population; 100, or as in -I",
  }),
});

export const paramsSchema = modelSchema.extend({
  falsePositiveRate: z
    .number()
    .gt(0)
    .max(0.5)
    .default(0.05)
    .meta({ title: "False-positive rate", description: "at which power is given" }),
  order: positiveIntegers.length(4, "needs four numbers, as in 2,1,3,4").optional().meta({
    title: "Order",
    description: "in ms files: the numbers of P1, P2, P3 and the outgroup",
  }),
  nullFiles: z.array(z.string().min(1)).optional().meta({
    title: "Null files",
    description: "by default the ms files whose command has no gene flow",
  }),
  shard: z
    .string()
    .regex(/^\d{1,7}\/\d{1,7}$/, "needs a part and a count, as in 3/10")
    .optional()
    .meta({
      title: "Shard",
      description: "as in 3/10: one part of the replicates, for whyslow merge",
    }),
  ...timingParams,
});

export type Params = z.infer<typeof paramsSchema>;

/** A parameter as a message names it. */
export function parameter(name: keyof Params): string {
  return formatParameter(paramsSchema.shape[name].meta()?.title ?? name, name);
}
