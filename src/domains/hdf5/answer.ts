/** What a Report holds of an HDF5 file, and which parts of that may go into a link. */
import { levels } from "../../report/levels";
import { z } from "../../report/zod";

const whole = z.int().nonnegative();
const amount = z.number().nonnegative();
const sides = z.array(z.int().positive()).max(32);

export const MAP_BINS = 160;
/** Bytes, or counts of headers, in equal stretches of the file. */
const bins = z.array(amount).length(MAP_BINS);

export const inputSchemas = levels(
  { bytes: whole, gzipped: z.boolean() },
  { file: z.string().optional() },
);

/** Counts are estimates where `sampled`. */
const census = z.object({
  bytes: whole,
  sampled: z.boolean(),
  seen: whole,
  groups: whole,
  datasets: whole,
  metadataBytes: amount,
  /** Blocks of 64 KiB that hold a dataset's header. */
  headerBlocks: whole,
  /** Some dataset has references inside its records or sequences, which h5repack does not carry over. */
  nestedReferences: z.literal(true).optional(),
  links: z.object({ soft: whole, broken: whole, external: whole }),
});

const group = z.object({
  path: z.string(),
  format: z.enum(["old", "dense", "compact"]),
  members: whole,
  estimated: z.boolean(),
  /** Of the old format's one heap of names. */
  heapBytes: whole,
  /** Datasets under 4 KiB in it or one level down; for the root, perhaps all of the file's. */
  tiny: whole,
});

/** What a selection takes along one axis. `start` is null for a loop variable. */
const range = z.object({
  start: whole.nullable(),
  count: z.int().positive(),
  step: z.int().positive(),
});

const sources = z.object({
  count: whole,
  /** How many are in other files. */
  elsewhere: whole,
  /** Their layout is known and alike. It is then given as the virtual dataset's chunks and filters. */
  judged: z.boolean(),
  /** The library can read them all without leaving the file. */
  readable: z.boolean(),
  /** A source has another shape than the part that it fills. */
  interleaved: z.boolean(),
});

const dataset = z
  .object({
    path: z.string(),
    shape: z.array(whole).max(32),
    dtype: z.string(),
    itemBytes: z.int().positive(),
    vlen: z.enum(["string", "sequence", "field"]).optional(),
    /** Its values point elsewhere in the file, so they cannot be copied bit for bit. */
    pointers: z.literal(true).optional(),
    layout: z.enum(["compact", "contiguous", "chunked", "virtual", "external"]),
    chunks: sides.nullable(),
    index: z.string().optional(),
    filters: z.array(whole),
    /** The name of one that whyslow cannot decode. */
    missingFilter: z.string().optional(),
    storedChunks: amount.nullable(),
    storedBytes: amount,
    estimated: z.boolean(),
    /** Of a virtual dataset. */
    sources: sources.optional(),
    /** What the user's code reads of it. */
    selection: z.array(range).optional(),
  })
  .refine(
    ({ shape, chunks, selection }) =>
      [chunks, selection].every((each) => !each || each.length === shape.length),
    { error: "its ranks differ" },
  );

/** A group that holds a compressed sparse matrix, as AnnData stores one. */
const sparse = z.object({
  path: z.string(),
  format: z.enum(["csr", "csc"]),
  shape: sides.length(2),
  entries: whole,
  /** Of a value and its index. */
  entryBytes: z.int().positive(),
  filters: z.array(whole),
  readable: z.boolean(),
  selection: z.array(range).length(2).optional(),
});

/** Times of one call, without tracing. */
const yardstick = z.object({
  seconds: amount,
  /** For as many bytes stored end to end: with the dataset's compressor, and with none. */
  plainSeconds: z.number().positive(),
  copySeconds: z.number().positive(),
});

const briefWorkload = z.object({
  kind: z.enum(["look-ups", "members", "attributes", "whole", "rows", "axis", "selection"]),
  path: z.string(),
  /** As in h5py, without the path. */
  pattern: z.string().optional(),
  /** It was cut down to keep the run short. */
  partial: z.boolean(),
  calls: z.int().positive(),
  seconds: amount,
  readSeconds: amount,
  decodeSeconds: amount,
  reads: whole,
  bytesRead: whole,
  bytesWanted: whole,
  /** Without repeats, which the system's cache would serve. */
  coldReads: whole,
  coldBytes: whole,
  /** Only for a read that took long enough to matter. */
  yardstick: yardstick.optional(),
});

const trial = z.object({
  fix: z.enum([
    "new-format",
    "rechunk",
    "filter",
    "fixed-strings",
    "table",
    "stack",
    "unstrided",
    "one-by-one",
    "transpose",
  ]),
  path: z.string(),
  /** The ids of its two variants. */
  before: z.string(),
  after: z.string(),
  /** For another filter: the slice's stored size over its size in memory. */
  storedShare: amount.optional(),
});

const brief = z.object({
  census,
  groups: z.array(group),
  datasets: z.array(dataset),
  /** One that is not among those, and that a link's sender chose in the file's tree. No rule judges it. */
  browsed: dataset.optional(),
  /** The one that the user reads, or else the largest. */
  sparse: sparse.optional(),
  /** The object with the most attributes. */
  attributes: z.object({ path: z.string(), count: whole }).optional(),
  /** How many datasets have each cause. Findings name only the largest. */
  alike: z.object({
    oversizedChunks: whole.optional(),
    largeChunks: whole,
    tinyChunks: whole,
    slowFilter: whole,
    vlen: whole,
    missingFilter: whole,
  }),
  workloads: z.array(briefWorkload),
  trials: z.array(trial),
});

const shared = brief.extend({
  workloads: z.array(briefWorkload.extend({ map: bins.optional() })),
  map: z.object({ headers: bins, heaps: bins, values: bins }).optional(),
});

const link = z.object({
  path: z.string(),
  target: z.string(),
  state: z.enum(["broken", "cycle", "external"]),
});

const answer = shared.extend({ links: z.array(link).optional() });

export type Input = z.infer<typeof inputSchemas.whole>;
export type Answer = z.infer<typeof answer>;
export type GroupFacts = z.infer<typeof group>;
export type DatasetFacts = z.infer<typeof dataset>;
export type SparseFacts = z.infer<typeof sparse>;
export type Range = z.infer<typeof range>;
export type Workload = Answer["workloads"][number];
export type Trial = z.infer<typeof trial>;
export type LinkFacts = z.infer<typeof link>;

export const answerSchemas = { whole: answer, shared, brief };
