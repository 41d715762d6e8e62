import { z } from "./zod";

export const FORMAT = 1;

const seconds = z.number().nonnegative();
const whole = z.int().nonnegative();
const samples = z.array(z.number().positive()).min(1);

/** Cores' worth that other programs took meanwhile. Absent if that was little, or is not known. */
const taken = z.number().positive().optional();

const frame = z.object({
  name: z.string(),
  file: z.string().optional(),
  line: whole.optional(),
});

/** Columns of a tree in pre-order: a row's parent is the nearest earlier row one level up. */
const callTree = z.object({
  frame: z.array(whole),
  depth: z.array(whole),
  duration: z.array(seconds),
  calls: z.array(whole),
});

/** What one thread did, in time order. A row with several calls stands for merged short spans. */
const namedSpans = callTree.extend({ name: z.string(), start: z.array(seconds) });

/** `device` says whether it is a GPU's. If absent, it is when its name begins with "GPU". */
const lane = namedSpans.extend({ device: z.boolean().optional() });

const functionFigures = frame.extend({ self: seconds, total: seconds, calls: whole.nullable() });
const neighbours = z.array(functionFigures.omit({ self: true })).optional();

/** Each `key` is a digest of the view's settings for which the part holds. */
const selected = functionFigures.extend({
  key: z.string(),
  /** What its share is of. */
  whole: seconds,
  /** Some of its calls or callees were pruned before these figures were worked out. */
  isRough: z.boolean(),
  /** The lane, the variant or the range that it is in. */
  within: z.string().optional(),
  callers: neighbours,
  callees: neighbours,
});

const flame = z.object({
  key: z.string(),
  frames: z.array(frame),
  tracks: z.array(namedSpans.extend({ total: seconds })).min(1),
  isCut: z.literal(true).optional(),
});

const onScreen = z
  .object({
    selected,
    flame,
    functions: z.object({
      key: z.string(),
      whole: seconds,
      count: whole,
      rows: z.array(functionFigures),
    }),
  })
  .partial();

/** The functions of one name. With `unlisted` there may be more, of at most that self time if it is known. */
const namesakes = z.object({
  name: z.string(),
  rows: z.array(z.object({ file: z.string(), self: z.number(), calls: z.number().nullable() })),
  unlisted: seconds.nullable().optional(),
});

/** Some of the stacks under `root`. `gaps` is the width that was left out before each row. */
const keptStacks = z.object({
  root: z.string(),
  names: z.array(z.string()),
  tree: callTree,
  gaps: z.array(seconds),
  whole: seconds,
  /** Digests of the other sides' stacks that never ran on this one. */
  absent: z.array(z.string()),
  isCut: z.literal(true).optional(),
});

const variant = z.object({
  id: z.string(),
  label: z.string(),
  description: z.string(),
  /** Variants of one job compute the same thing; the first is the others' baseline. */
  job: z.string(),
  backend: z.enum(["js", "wasm", "webgpu", "external"]),
  workers: z.int().positive(),
  seconds: samples,
  taken,
  agrees: z.boolean().nullable(),
  counters: z.record(z.string(), z.number()),
  /** The part of the input that `seconds` covers. `of` is null until all of it has been read. */
  slice: z.object({ unit: z.string(), size: whole, of: whole.nullable() }).optional(),
});

const scalingPoint = z.object({
  variant: z.string(),
  label: z.string().optional(),
  workers: z.int().positive(),
  seconds: samples,
  /** What `workers` counts, if not cores. */
  unit: z.enum(["node", "GPU"]).optional(),
  /** In weak scaling: how many times the work of the curve's first point this one did. */
  work: z.number().positive().optional(),
  taken,
  /** Starting the work is much of what was timed. */
  tooShort: z.literal(true).optional(),
  /** The user's program printed another answer here. */
  differs: z.literal(true).optional(),
  /** Medians over the samples: workers given any work, and their busy time, summed and at most. */
  busy: z.object({ workers: whole, total: seconds, most: seconds }).optional(),
  /** When its median sample began and ended on the timeline. */
  during: z.tuple([seconds, seconds]).optional(),
});

const finding = z.object({
  rule: z.string(),
  severity: z.enum(["high", "medium", "info"]),
  /** A demonstration is about whyslow's own code or sample, and diagnoses nothing of the user's. */
  about: z.enum(["yours", "demonstration"]).optional(),
  title: z.string(),
  evidence: z.string(),
  /** Prose, with code in Markdown fences. */
  fix: z.string(),
  variant: z.string().optional(),
  path: z.string().optional(),
  /** The user's line, in a file relative to the working directory. */
  file: z.string().optional(),
  line: whole.optional(),
  /** The id of the card that holds the evidence, and the frame to light up in it. */
  view: z.string().optional(),
  frame: z.string().optional(),
  /** The built-in study whose sample shows the same pattern, and its fix measured. */
  study: z.string().optional(),
});

const machine = z.object({
  runtime: z.string(),
  system: z.string(),
  processor: z.string().optional(),
  cores: z.int().positive(),
  /** What set `cores`: the hardware, Slurm, a cgroup. */
  coresFrom: z.string(),
  /** What `cores` counts, for a table that names no cores. */
  unit: scalingPoint.shape.unit,
  timerResolution: seconds,
  /** No verdict rests on the times of a software adapter. */
  gpu: z
    .object({
      name: z.string(),
      software: z.boolean(),
      /** What the browser takes to answer a wait with no work queued, where that is long. */
      waitSeconds: seconds.optional(),
    })
    .optional(),
  /** Measured peaks, in operations or bytes a second, on one worker and on all. */
  ceilings: z
    .array(
      z.object({
        workers: z.int().positive(),
        float32: seconds,
        float64: seconds,
        bandwidth: seconds,
      }),
    )
    .optional(),
});

const studyPart = z
  .custom<object>((value) => typeof value === "object" && value !== null, {
    error: "expected an object",
  })
  .meta({ type: "object", description: "Its shape depends on the study." });

const fields = z.object({
  format: z.literal(FORMAT),
  study: z.string(),
  label: z.string().optional(),
  created: z.iso.datetime(),
  /** It ran on none of the user's files. */
  sample: z.literal(true).optional(),
  input: studyPart,
  params: studyPart,
  machine,
  variants: z.array(variant),
  scaling: z.array(scalingPoint),
  /** Time against the size of the problem. */
  sizes: z
    .object({
      unit: z.string(),
      points: z.array(z.object({ variant: z.string(), size: whole, seconds: samples })),
    })
    .optional(),
  answer: studyPart,
  findings: z.array(finding),
  /** Reasons to doubt a figure, and what was not run. */
  caveats: z.array(z.string()),
  frames: z.array(frame),
  tree: callTree,
  lanes: z.array(lane),
  /** Of an imported tree: its durations are not seconds, or were estimated from caller edges. */
  unit: z.enum(["samples", "none"]).optional(),
  estimated: z.literal(true).optional(),
  /** Each root of the tree is one pass. Otherwise a variant's root adds up all its repeats. */
  onePass: z.literal(true).optional(),
  /** In a link: what its sender saw, where the pruned parts above could not give it again. */
  onScreen: onScreen.optional(),
  /** In a link to a comparison: this side's part of what its sender saw. */
  compared: z
    .object({ functions: z.array(namesakes), stacks: keptStacks })
    .partial()
    .optional(),
  pruned: z.object({
    /** Neighbouring spans that fit in this many seconds were merged. Totals stay exact. */
    resolution: seconds,
    /** Frames narrower than this many seconds were dropped into their parents. */
    narrowestFrame: seconds.optional(),
    shortLink: z.literal(true).optional(),
    /** How many lanes the timeline had, where a short link left it out. */
    lanes: whole.optional(),
  }),
});

function isTree(tree: CallTree, frames: number): boolean {
  const columns = Object.values(tree).filter((column) => Array.isArray(column));
  return (
    columns.every((column) => column.length === tree.frame.length) &&
    tree.frame.every((index) => index < frames) &&
    tree.depth.every((depth, row) => depth <= (row === 0 ? 0 : tree.depth[row - 1] + 1))
  );
}

export const reportSchema = fields.refine(
  ({ tree, lanes, frames, onScreen: { flame } = {}, compared: { stacks } = {} }) =>
    (!stacks || isTree(stacks.tree, stacks.names.length)) &&
    [tree, ...lanes].every((each) => isTree(each, frames.length)) &&
    (flame?.tracks.every((each) => isTree(each, flame.frames.length)) ?? true),
  { error: "its call tree is inconsistent" },
);

type Fields = z.infer<typeof fields>;

/** The parts of a Report whose shape is up to its study. */
export interface StudyParts {
  input: object;
  params: object;
  answer: object;
}

/** What was timed, in the shape that every study shares. */
export type Measurements = Pick<Fields, "machine" | "variants" | "scaling" | "sizes"> &
  Trace & {
    /** Never stored. Rules then doubt no curve, as in the release that wrote the first short links. */
    atFaceValue?: true;
  };

/** What a run has found so far. Its input and its answer are known only some way into it. */
export interface Results<Parts extends StudyParts = StudyParts> extends Omit<
  Fields,
  keyof StudyParts | "format"
> {
  params: Parts["params"];
  input?: Parts["input"];
  answer?: Parts["answer"];
}

/** The results of a finished run, as they are saved and shared. */
export interface Report<Parts extends StudyParts = StudyParts> extends Results<Parts> {
  format: typeof FORMAT;
  input: Parts["input"];
  answer: Parts["answer"];
}

export type Frame = z.infer<typeof frame>;
export type CallTree = z.infer<typeof callTree>;
export type Lane = z.infer<typeof lane>;
export type Spans = Omit<Lane, "name" | "device">;
export type Trace = Pick<
  Fields,
  "frames" | "tree" | "lanes" | "pruned" | "unit" | "estimated" | "onePass"
>;
/** Every span of a trace that is too large for its Report. It lasts while the file is open. */
export interface FullTrace {
  frames: Frame[];
  /** With no frame pruned. */
  tree: CallTree;
  lanes: (Pick<Lane, "name" | "device"> & Record<keyof Spans, ArrayLike<number>>)[];
}
export type Flame = z.infer<typeof flame>;
export type FunctionFigures = z.infer<typeof functionFigures>;
export type Selected = z.infer<typeof selected>;
export type Namesakes = z.infer<typeof namesakes>;
export type KeptStacks = z.infer<typeof keptStacks>;
export type Variant = z.infer<typeof variant>;
export type ScalingPoint = z.infer<typeof scalingPoint>;
export type Finding = z.infer<typeof finding>;
export type About = NonNullable<Finding["about"]>;
export type Machine = z.infer<typeof machine>;
