/** The shape of the study's input and answer, and which parts of them may go into a link. */
import { rounded } from "../../report/format";
import { z } from "../../report/zod";
import { ROLES } from "./populations/quartet";
import { SKIP_REASONS } from "./readers/reader";
import { TERMS } from "./statistics/sums";
import { byEvidence } from "./trios/trio";

const value = z.number().nullable();
const count = z.int().nonnegative();
const names = z.array(z.string());
const byRole = z.record(z.enum(ROLES), count);
const byPair = z.object({ P1_P2: value, P1_P3: value, P2_P3: value });

export const derivedSchema = z.enum(["outgroup", "as-given"]);

const statistics = z.object({
  D: value,
  fd: value,
  df: value,
  D3: value,
  Dplus: value,
  dXY: byPair.extend({ P1_O: value, P2_O: value, P3_O: value }),
  fdM: value,
  df_unsmoothed: value,
  D_patterson: value,
  f4_ratio: value,
  RNDmin: byPair,
});

const jackknife = z.object({ blocks: count, SE: z.number(), Z: value, p: value });

export const windowingSchema = z.object({
  width: z.int().positive(),
  step: z.int().positive(),
  unit: z.enum(["bases", "sites"]),
  minSites: count,
});

const window = z.object({
  chrom: z.string(),
  start: z.int(),
  end: z.int(),
  /** The mean position of its sites. */
  mid: z.int(),
  /** Those that the trio uses, and those that passed the reader's rules. */
  sites: count,
  sites_kept: count,
  thin: z.boolean(),
  ABBA: z.number(),
  BABA: z.number(),
  D: value,
  fd: value,
  fdM: value,
  df: value,
  dXY_P1_P2: value,
  dXY_P1_P3: value,
  dXY_P2_P3: value,
});

const trio = z.object({
  P1: z.string(),
  P2: z.string(),
  P3: z.string(),
  outgroup: z.string(),
  sites: count,
  statistics,
  sums: z.record(z.enum(TERMS), z.number()).optional(),
  /** As Dsuite counts them: with their mirror images. */
  BBAA: z.number(),
  ABBA: z.number(),
  BABA: z.number(),
  jackknife_D: jackknife.nullable(),
  jackknife_D_patterson: jackknife.nullable(),
  Z: value,
  p: value,
  Z_patterson: value,
  p_patterson: value,
  /** By Holm's method, over all the trios tested. */
  p_adjusted: value.optional(),
  p_patterson_adjusted: value.optional(),
  windows: z.array(window).optional(),
});

const fileCounts = z.object({
  records: count,
  samples: count,
  skipped: z.record(z.enum(SKIP_REASONS), count),
  kept: count,
  /** Over all samples, where there are no populations. */
  called_alleles: count.optional(),
  alt_alleles: count.optional(),
});

const trioCounts = z.object({
  records: count,
  samples: count,
  skipped: z.record(z.enum([...SKIP_REASONS, "population_uncalled"]), count),
  sites_used: count,
  sites_flipped_by_outgroup: count,
  sites_tied_in_outgroup: count,
  samples_per_population: byRole,
  called_alleles: byRole,
  alt_alleles: byRole,
  min_pairwise_differences: byPair,
});

const sharedAnswer = z.object({
  counts: z.union([trioCounts, fileCounts]),
  derived: derivedSchema.optional(),
  sequence_length: value.optional(),
  /** Those that were counted: the first trio's, the outgroup, then any others. */
  populations: z.array(z.object({ name: z.string(), samples: count })).optional(),
  /** A link may hold fewer. */
  trios_tested: count.optional(),
  trios: z.array(trio),
  windowing: windowingSchema.optional(),
  /** The same trios with the other choice of derived allele, so that a reader can switch. */
  trios_other_derived: z.array(trio).optional(),
  notes: names,
});

const mapNotes = z.object({
  in_file_not_in_popmap: names,
  in_popmap_not_in_file: names,
  ignored_xxx: names,
});

const numberedWindows = z.array(window.extend({ chrom: z.string().regex(/^#\d+$/) }));
const sharedTrios = z.array(trio.extend({ windows: numberedWindows.optional() }));

/** Of many trios, a short link has room for the strongest alone. */
const briefTrios = z
  .array(trio.omit({ sums: true, windows: true }))
  .transform((trios): Trio[] =>
    trios.length > 1 ? rounded(byEvidence(trios).slice(0, 2), 4) : trios,
  );

export const answerSchemas = {
  whole: sharedAnswer.extend({ popmap_notes: mapNotes.optional() }),
  shared: sharedAnswer.extend({ trios: sharedTrios, trios_other_derived: sharedTrios.optional() }),
  brief: sharedAnswer
    .omit({ populations: true, windowing: true })
    .extend({ trios: briefTrios, trios_other_derived: briefTrios.optional() }),
};

const quickerFormat = z.enum(["plink", "packed", "npy"]);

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
    .object({ format: quickerFormat, measured: z.number(), predicted: z.number() })
    .optional(),
});

export const inputSchemas = {
  whole: sharedInput.extend({ file: z.string().optional(), populations: z.string().optional() }),
  shared: sharedInput,
  brief: sharedInput,
};

export type Derived = z.infer<typeof derivedSchema>;
export type Statistics = z.infer<typeof statistics>;
export type Jackknife = z.infer<typeof jackknife>;
export type TrioCounts = z.infer<typeof trioCounts>;
export type Trio = z.infer<typeof trio>;
export type Answer = z.infer<typeof answerSchemas.whole>;
export type Input = z.infer<typeof inputSchemas.whole>;
export type QuickerFormat = z.infer<typeof quickerFormat>;
export type Window = z.infer<typeof window>;
export type Windowing = z.infer<typeof windowingSchema>;
