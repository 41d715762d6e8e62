import { z } from "../../report/zod";
import { timingParams } from "../params";
import { derivedSchema } from "./answer";

export const paramsSchema = z.object({
  trio: z
    .array(z.string().min(1))
    .length(3, "needs three populations, as in P1,P2,P3")
    .optional()
    .meta({ title: "Trio", description: "P1, P2 and P3 of the tree (((P1, P2), P3), outgroup)" }),
  outgroup: z
    .string()
    .optional()
    .meta({ title: "Outgroup", description: "by default the population named Outgroup" }),
  derived: derivedSchema.optional().meta({
    title: "Derived allele",
    description: "by default set by the outgroup, or as given in a file with no REF",
  }),
  length: z
    .int()
    .positive()
    .optional()
    .meta({ title: "Sequence length", description: "bases, for dXY; by default from ##contig" }),
  filter: z
    .enum(["apply", "ignore"])
    .default("apply")
    .meta({ title: "FILTER column", description: "whether records that fail it are skipped" }),
  phased: z
    .boolean()
    .default(true)
    .meta({ title: "Phased", description: "false turns RNDmin off; HDF5 does not record phase" }),
  maxPairs: z
    .int()
    .positive()
    .max(50_000_000)
    .default(1_000_000)
    .meta({ title: "Most pairs", description: "of haplotypes, above which RNDmin is skipped" }),
  ...timingParams,
});

export type Params = z.infer<typeof paramsSchema>;
