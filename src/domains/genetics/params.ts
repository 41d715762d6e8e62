import { gpuTimingParams } from "../../engine/params";
import { z } from "../../report/zod";
import { derivedSchema } from "./answer";
import { OPTION_TITLES as TITLES } from "./options";

const optionalSize = z.int().positive().optional();
const optionalName = z.string().optional();

const optionsSchema = z.object({
  trio: z
    .array(z.string().min(1))
    .length(3, "needs three populations, as in P1,P2,P3")
    .optional()
    .meta({
      title: "Trio",
      description: "P1, P2 and P3 of the tree (((P1, P2), P3), outgroup); by default all trios",
    }),
  outgroup: optionalName.meta({
    title: "Outgroup",
    description: "by default the population named Outgroup",
  }),
  derived: derivedSchema.optional().meta({
    title: "Derived allele",
    description: "by default set by the outgroup, or as given in ms output and matrices",
  }),
  length: optionalSize.meta({
    title: TITLES.length,
    description: "bases, for dXY; by default those of the contigs with records",
  }),
  dxy: z.enum(["length", "called-pairs"]).optional().meta({
    title: TITLES.dxy,
    description: "by default called pairs of alleles if most records are invariant",
  }),
  window: optionalSize.meta({
    title: TITLES.window,
    description: "the width of windows along the genome",
  }),
  step: optionalSize.meta({
    title: "Step",
    description: "from one window to the next; by default its width",
  }),
  windowUnit: z
    .enum(["bases", "sites"])
    .default("bases")
    .meta({ title: TITLES.windowUnit, description: "what the width and the step count" }),
  minSites: z
    .int()
    .nonnegative()
    .default(100)
    .meta({ title: "Thin below", description: "windows with fewer used sites are flagged" }),
  orientation: z.enum(["sites-by-haplotypes", "haplotypes-by-sites"]).optional().meta({
    title: TITLES.orientation,
    description: "its rows and columns; by default from the map or the shape",
  }),
  dataset: optionalName.meta({
    title: TITLES.dataset,
    description: "the path of a 0/1 matrix in an HDF5 file",
  }),
  filter: z
    .enum(["apply", "ignore"])
    .default("apply")
    .meta({ title: TITLES.filter, description: "whether records that fail it are skipped" }),
  zeroDepth: z
    .enum(["missing", "called"])
    .optional()
    .meta({ title: TITLES.zeroDepth, description: "by default missing" }),
  splitSites: z.enum(["skip", "keep"]).optional().meta({
    title: TITLES.splitSites,
    description: "with a record for each ALT allele; by default skipped",
  }),
  maleX: z.enum(["haploid", "diploid"]).optional().meta({
    title: TITLES.maleX,
    description: "and Y, by a .fam, .psam or .ind; by default haploid",
  }),
  spellings: z.enum(["merge", "keep-apart"]).optional().meta({
    title: TITLES.spellings,
    description: "of a population's name; by default it asks",
  }),
  phased: z.boolean().default(true).meta({
    title: TITLES.phased,
    description: "false turns RNDmin off; HDF5 does not record phase",
  }),
  maxPairs: z
    .int()
    .positive()
    .max(50_000_000)
    .default(1_000_000)
    .meta({ title: TITLES.maxPairs, description: "of haplotypes, above which RNDmin is skipped" }),
});

export const paramsSchema = optionsSchema.extend(gpuTimingParams);

export type Options = z.infer<typeof optionsSchema>;
export type Params = z.infer<typeof paramsSchema>;
