/** What an analysis gives: its statistics and counts, as plain JSON. */
import { z } from "../../report/zod";
import { ROLES } from "./populations/names";
import { SET_ASIDE } from "./sites/set-aside";
import { SKIP_REASONS } from "./sites/skips";
import { TERMS } from "./statistics/sums";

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

export const windowSchema = z.object({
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
  /** Older Reports lack it. */
  D_patterson: value.optional(),
  fd: value,
  fdM: value,
  df: value,
  dXY_P1_P2: value,
  dXY_P1_P3: value,
  dXY_P2_P3: value,
});

export const trioSchema = z.object({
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
  windows: z.array(windowSchema).optional(),
});

/** A trio, and the settings behind its numbers. */
export const exploredSchema = z.object({
  trio: trioSchema,
  derived: derivedSchema,
  windowing: windowingSchema.optional(),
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

const mapNotes = z.object({
  in_file_not_in_popmap: names,
  in_popmap_not_in_file: names,
  ignored_xxx: names,
});

export const answerSchema = z.object({
  counts: z.union([trioCounts, fileCounts]),
  /** Calls and records that were not taken as written. */
  set_aside: z.record(z.enum(SET_ASIDE), count).optional(),
  derived: derivedSchema.optional(),
  /** What dXY divides by. There is no length with called pairs. */
  dxy: z.enum(["length", "called-pairs"]).optional(),
  sequence_length: value.optional(),
  /** Those that were counted: the first trio's, the outgroup, then any others. */
  populations: z.array(z.object({ name: z.string(), samples: count })).optional(),
  /** Those of them that bear a sample's name, and so have another in a link. */
  sample_named: names.optional(),
  /** A link may hold fewer. */
  trios_tested: count.optional(),
  trios: z.array(trioSchema),
  windowing: windowingSchema.optional(),
  /** The same trios with the other choice of derived allele, so that a view can switch. */
  trios_other_derived: z.array(trioSchema).optional(),
  /** In a link: the trio that its sender was looking at, then those of earlier senders. */
  explored: z.array(exploredSchema).optional(),
  /** On the way into a link: the members of the table's first rows, which are the last to be cut. */
  first_rows: z.array(names).optional(),
  /** In a link: how many of all the trios tested are significant, and for how many pairs. */
  tally: z.object({ trios: count, pairs: count }).optional(),
  notes: names,
  popmap_notes: mapNotes.optional(),
});

export type Derived = z.infer<typeof derivedSchema>;
export type Statistics = z.infer<typeof statistics>;
export type Jackknife = z.infer<typeof jackknife>;
export type TrioCounts = z.infer<typeof trioCounts>;
export type Trio = z.infer<typeof trioSchema>;
export type Explored = z.infer<typeof exploredSchema>;
export type Answer = z.infer<typeof answerSchema>;
export type MapNotes = z.infer<typeof mapNotes>;
/** The fewest sites at which two populations' haplotypes differ. */
export type Differences = z.infer<typeof byPair>;
export type Window = z.infer<typeof windowSchema>;
export type Windowing = z.infer<typeof windowingSchema>;
