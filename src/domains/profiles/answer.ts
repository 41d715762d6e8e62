/** What a Report holds of a profile, and which parts of that may go into a link. */
import { levels } from "../../report/levels";
import { z } from "../../report/zod";
import { FORMATS, isFormat } from "./formats";

const amount = z.number().nonnegative();
const count = z.int().nonnegative();

const functionRow = z.object({
  name: z.string(),
  file: z.string().optional(),
  line: count.optional(),
  self: amount,
  total: amount,
  calls: count.nullable(),
  primitiveCalls: count.optional(),
});

/** `seconds` is in the answer's unit, and includes the library calls that the line makes. `within` is its function. */
const lineRow = z.object({
  file: z.string(),
  line: count,
  seconds: amount,
  within: z.string().optional(),
});

/** A function as a finding names it. `place` is its file's own name and its line, or empty. */
const site = z.object({ name: z.string(), place: z.string() });

/** Time spent in `callee`, on behalf of the user's function `owner` if the file shows one. */
const pattern = z.object({
  owner: site.optional(),
  callee: site,
  time: amount,
  calls: count.nullable(),
});

/** What the rules read. It is measured on the whole profile, of which a link holds only a part. */
const evidence = z.object({
  /** What shares are of: the total, or the nearest to it that the file gives. */
  basis: amount,
  /** The same without Python's imports, if there were any. */
  working: amount.optional(),
  /** Which advice applies. Without it, Python's does. */
  language: z.enum(["R", "Julia", "JavaScript", "other"]).optional(),
  /** `consumers` call it for themselves: each for the same item, or one for both of a pair. Older Reports count the `items`. */
  repeats: pattern
    .extend({
      rounds: z.int().positive(),
      consumers: z.array(z.string()),
      doubtful: z.boolean().optional(),
      pairwise: z.boolean().optional(),
      items: z.int().positive().optional(),
    })
    .optional(),
  /** With `walks`, the loop is the library's own, and `calls` counts its items. */
  tinyCalls: pattern
    .extend({ of: z.enum(["pandas", "array", "python", "text"]), walks: z.boolean().optional() })
    .optional(),
  tinyOps: pattern.extend({ operators: count, median: amount }).optional(),
  lookups: pattern
    .extend({ reading: amount, perCallElsewhere: amount.optional(), openings: count.optional() })
    .optional(),
  reads: pattern.optional(),
  compiling: pattern.extend({ tool: z.enum(["Numba", "JAX", "torch.compile"]) }).optional(),
  loading: pattern.extend({ inWorkers: z.boolean() }).optional(),
  threads: pattern.extend({ count: z.int().positive().optional() }).optional(),
  native: pattern.optional(),
  collector: pattern.optional(),
  imports: pattern.optional(),
  waiting: pattern.optional(),
  libraryCall: pattern.extend({ does: z.enum(["search", "join"]).optional() }).optional(),
  /** The user's function with the most self time. */
  hottest: pattern
    .extend({
      total: amount,
      python: z.boolean(),
      /** The profile shows the whole of the run, and no array library in it. */
      withoutArrays: z.boolean().optional(),
      /** The short calls that it makes, and whether those mostly handle text. */
      inner: count,
      text: z.boolean().optional(),
      recursiveCalls: count.optional(),
    })
    .optional(),
  /** In a GPU trace: the user's spans that hold most of the host's time. */
  hostSpans: z.array(site).optional(),
});

const gpu = z.object({
  devices: z.int().positive(),
  kernels: count,
  launchCalls: count,
  medianKernel: amount,
  kernelTime: amount,
  busyShare: amount,
  busyShareWithCopies: amount,
  busyShareWithoutNccl: amount,
  topKernels: z.array(z.object({ name: z.string(), time: amount, calls: count })),
  /** The communication kernel with the most time. */
  collective: z.string().optional(),
  /** Between the host and a device. */
  copies: z.object({ count, bytesUp: amount, bytesDown: amount, time: amount }),
  waits: z.object({ count, time: amount }),
  /** Runtime calls so long that they can only be initialising, and the one with the most time. */
  setup: z.object({ name: z.string(), time: amount }).optional(),
});

const lane = z.object({ name: z.string(), busy: amount, launches: count, copies: count });

const block = z.object({
  name: z.string(),
  time: amount,
  forward: amount,
  reverse: amount,
  calls: count,
  stackPerGradient: amount,
  enclosing: z.literal(true).optional(),
});

const job = z.object({
  id: z.string(),
  state: z.string(),
  elapsed: amount,
  cpu: amount.nullable(),
  cores: count.nullable(),
  cpuEfficiency: amount.nullable(),
  maxRssBytes: amount.nullable(),
  /** The CPUs that it asked for, where it was given another number. */
  requested: count.optional(),
  /**
   * With the first three, CPU time is missing and the efficiency is null. With `surplus` it is a share
   * of the CPUs requested. `half` is what two hardware threads a core would give too, and
   * `one node` what ranks started without srun would.
   */
  doubt: z.enum(["running", "killed", "unrecorded", "surplus", "half", "one node"]).optional(),
  gpu: z.literal(true).optional(),
});

/** `caller` and `callee` are places in `functions`. */
const edge = z.object({ caller: count, callee: count, calls: count, total: amount });

const answer = z.object({
  unit: z.enum(["s", "samples", "none"]),
  /** What is counted where the unit is "none", such as instructions. */
  quantity: z.string().optional(),
  total: amount.nullable(),
  wall: amount.optional(),
  /** By self time, largest first. `functionCount` includes those left off the end. */
  functions: z.array(functionRow),
  functionCount: count,
  /** Of a printed table: its rows account for all the calls in its heading, so none was cut off. */
  hasEveryRow: z.literal(true).optional(),
  edges: z.array(edge).optional(),
  /** The user's own lines, largest first, where the file records lines. */
  lines: z.array(lineRow).optional(),
  evidence,
  lanes: z.array(lane).optional(),
  events: count.optional(),
  /** The elements in a typical operand of PyTorch's arithmetic, if shapes were recorded. */
  medianOperand: count.optional(),
  clippedSpans: count.optional(),
  gpu: gpu.optional(),
  blocks: z.array(block).optional(),
  sumOfRows: amount.optional(),
  /** The most idle core time first. */
  jobs: z.array(job).optional(),
  tables: z.object({ count: z.int().positive(), chosen: z.int().positive() }).optional(),
});

export type Answer = z.infer<typeof answer>;
export type Evidence = z.infer<typeof evidence>;
export type LineRow = z.infer<typeof lineRow>;
export type Site = z.infer<typeof site>;
export type Pattern = z.infer<typeof pattern>;
export type Gpu = z.infer<typeof gpu>;
export type Block = z.infer<typeof block>;
export type Job = z.infer<typeof job>;

/** The start of each list. Edges go only with both their ends. */
export function abridged(whole: Answer, most: number): Answer {
  const kept = Math.min(most, whole.functions.length);
  return {
    ...whole,
    functions: whole.functions.slice(0, most),
    edges: whole.edges?.filter(({ caller, callee }) => caller < kept && callee < kept),
    lines: whole.lines?.slice(0, most),
    lanes: whole.lanes?.slice(0, most),
    jobs: whole.jobs?.slice(0, most),
    blocks: whole.blocks?.slice(0, most),
  };
}

/** How much of each list a short link holds. */
export const BRIEF_ROWS = 5;

/** The rule for Stan needs its block, wherever in the list that is. */
function brief(whole: Answer): Answer {
  const short = abridged(whole, BRIEF_ROWS);
  const heaviest = whole.blocks
    ?.toSorted((a, b) => b.stackPerGradient - a.stackPerGradient)
    .slice(0, 2);
  return {
    ...short,
    functions: short.functions.map((row) => ({ ...row, name: row.name.slice(0, 100) })),
    edges: undefined,
    blocks: whole.blocks?.filter((each, index) => index < BRIEF_ROWS || heaviest?.includes(each)),
    gpu: whole.gpu && { ...whole.gpu, topKernels: [] },
  };
}

export const answerSchemas = {
  whole: answer,
  shared: answer.transform((whole) => abridged(whole, 1000)),
  brief: answer.transform(brief),
};

export const inputSchemas = levels(
  { format: z.enum(Object.keys(FORMATS).filter(isFormat)), bytes: count },
  { file: z.string().optional() },
);
