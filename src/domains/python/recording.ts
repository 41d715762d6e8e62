/** What the recorder writes: see recorder/whyslow/snapshot.py. Times are in seconds. */
import { z } from "../../report/zod";

export const RECORDING_VERSION = 1;

const amount = z.number().nonnegative();
const count = z.int().nonnegative();

/** A line of the user's. `file` is relative to the working directory. */
const place = { file: z.string(), line: count };

/** What a value is, and never what it holds. */
const value = z.object({
  kind: z.enum([
    "array",
    "tensor",
    "sparse",
    "frame",
    "series",
    "dataset",
    "list",
    "tuple",
    "dict",
    "set",
    "text",
    "number",
    "module",
    "function",
    "other",
  ]),
  /** As in "numpy.ndarray" or "int". */
  type: z.string(),
  shape: z.array(count).optional(),
  dtype: z.string().optional(),
  /** In elements. */
  strides: z.array(z.number()).optional(),
  bytes: count.optional(),
  length: count.optional(),
  /** The types of a few of a container's items, of a dictionary's keys, or of a table's columns. */
  items: z.array(z.string()).optional(),
  /** Of a sparse matrix, as in "csr". */
  format: z.string().optional(),
  device: z.string().optional(),
  /** A module's, class's or function's full name, as in "numpy.linalg.inv". */
  name: z.string().optional(),
  /** Where a function of the user's begins: at its first decorator, if it has one. */
  defined: z.object(place).optional(),
  /** A function that Numba compiles. */
  compiled: z.literal(true).optional(),
});

/** One expression of a line, over the times that it was looked at. */
const observed = z.object({
  first: value,
  last: value,
  /** Pairs of trips, one straight after the other, and those in which its contents were the same. */
  compared: count,
  unchanged: count,
  /** Its contents were the same every time, early and late in the run. */
  constant: z.boolean(),
  /** Of a number or a string that changed: looks far apart, and how many values they found. */
  spread: z.object({ looks: count, distinct: count }).optional(),
});

const line = z.object({
  ...place,
  /** How often it was entered, and how often its busiest part ran: a loop's head, a comprehension. */
  runs: amount,
  trips: amount,
  /** It was not watched all the time, so `trips` is good to a factor of about two. */
  estimated: z.boolean(),
  /** By expression, before the line ran: names, attributes, and items of lists and dictionaries. */
  values: z.record(z.string(), observed),
  /** What the line assigned to, after it ran. */
  results: z.record(z.string(), value),
  /** The expressions that samples found running, from Python 3.11. Columns count UTF-8 bytes. */
  spots: z.array(z.object({ column: count, endLine: count, endColumn: count, samples: count })),
});

/** The calls of one of the user's functions that were looked at. `line` is as in `defined`. */
const calls = z.object({
  ...place,
  name: z.string(),
  seen: count,
  /** Some calls were not looked at. */
  sampled: z.boolean(),
  /** Calls whose arguments had the contents of an earlier call's, and that gave its result. */
  repeats: count,
  /** Of the calls that were seen to return, and of the repeats among them. */
  seconds: amount.optional(),
  repeatSeconds: amount.optional(),
  /** The repeats whose arrays and containers were also the very same objects. */
  sameObjects: count,
  /** Calls with an earlier call's arguments, and another result. */
  differed: count,
  /** Calls that looked like repeats until every byte was read. Only some are read so. */
  mutated: count,
  /** Calls with an argument whose contents could not be read. */
  opaque: count,
  arguments: z.record(z.string(), value),
  result: value.optional(),
});

/** A file that a line opened. `file` is empty where no line of the user's was running. */
const opened = z.object({
  ...place,
  /** Absolute. */
  path: z.string(),
  reads: count,
  writes: count,
  appends: count,
  /** Openings to read that found it as the process's last one had. */
  rereads: count,
  bytes: count,
  /** It was there when the process first opened it. */
  existed: z.boolean(),
  /** The process first opened it to read. */
  readFirst: z.boolean(),
});

/** What makes it unsafe to run the program again. */
const effects = z.object({
  /** Absolute paths that it removed or renamed, and had not made. */
  removed: z.array(z.string()),
  /** It connected to an address other than this machine's. */
  network: z.boolean(),
  /** The names of the programs that it started, without folders or arguments. */
  programs: z.array(z.string()),
});

/** Pickles sent to other processes while a line ran. */
const sent = z.object({ ...place, messages: count, bytes: count, largest: count });

/** What Numba compiled. `at` is the line that made the first call, with these `arguments`. */
const compiled = z.object({
  ...place,
  name: z.string(),
  at: z.object(place),
  /** How many times the function was decorated, and how many times it was compiled or loaded. */
  copies: count,
  count,
  seconds: amount,
  cached: z.boolean(),
  arguments: z.record(z.string(), value),
});

/** The calls into h5py from one place. Of quick ones only some are looked at, and the rest `estimated`. */
const hdf5Calls = z.object({
  ...place,
  count,
  seconds: amount,
  estimated: z.boolean(),
  /** Of the calls that were told apart, how many different objects or files they were for. */
  seen: count,
  distinct: count,
  /** Where the file was opened. */
  openedAt: z.object(place).optional(),
});

/** The layout and `axes` are those of one read, of the largest dataset. */
const hdf5Reads = hdf5Calls.extend({
  shape: z.array(count),
  itemBytes: count,
  chunks: z.array(z.int().positive()).nullable(),
  filters: z.array(count),
  cacheBytes: count,
  isWritable: z.boolean(),
  /** For each axis, how many places are taken and how far apart: on average, in a list. */
  axes: z.array(
    z.object({
      by: z.enum(["index", "slice", "list"]),
      count: z.int().positive(),
      step: z.int().positive(),
    }),
  ),
  /** In all the reads. */
  values: count,
  /** How often the dataset had been opened anew since the last look, which empties its cache. */
  handles: count,
});

const hdf5Lookups = hdf5Calls.extend({
  /** A file is opened to read, or an object is looked up in a group. */
  of: z.enum(["file", "object"]),
  /** The block that holds a wide group's names, and the most that the metadata cache may hold. */
  heap: z.object({ bytes: count, cacheBytes: count }).optional(),
});

const processRecord = z.object({
  pid: count,
  parent: count,
  host: z.string(),
  rank: count.optional(),
  python: z.string(),
  executable: z.string(),
  /** Since the Unix epoch. */
  start: amount,
  seconds: amount,
  cpu: amount,
  peakBytes: amount,
  /** That it may run on. */
  cores: z.int().positive(),
  /** False if it was killed, which loses the time since its last snapshot. */
  finished: z.boolean(),
  /** The recorder stopped early, for this reason. */
  fault: z.string().optional(),

  functions: z.array(z.object({ name: z.string(), ...place, own: z.boolean() })),
  /** A stack is its caller's stack (-1 for none), a function, and the line in it (0 in a library). */
  stacks: z.object({
    parent: z.array(z.int().min(-1)),
    function: z.array(count),
    line: z.array(count),
  }),
  /** The run is cut into steps of this length. */
  step: z.number().positive(),
  /** For each step: a stack, its microseconds, another stack, and so on. */
  threads: z.array(z.object({ name: z.string(), steps: z.array(z.array(count)) })),
  /** For each step. `ready` adds the time in which threads waited for a core, where Linux tells. */
  usage: z.object({ cpu: z.array(amount), ready: z.array(amount), bytes: z.array(amount) }),

  lines: z.array(line),
  calls: z.array(calls),
  opened: z.array(opened),
  effects,
  sent: z.array(sent),
  compiled: z.array(compiled),
  hdf5Reads: z.array(hdf5Reads),
  hdf5Lookups: z.array(hdf5Lookups),
  /** Native libraries that had started threads of their own. */
  threadPools: z.array(z.object({ library: z.string(), threads: count })),
  /** Packages that a fix may use, with the version of those that the program had imported. */
  packages: z.record(z.string(), z.string().nullable()),
});

const processSchema = processRecord.refine(
  ({ functions, stacks, threads }) =>
    stacks.parent.every(
      (parent, at) => parent < at && stacks.function[at] < functions.length && at in stacks.line,
    ) &&
    threads.every(({ steps }) =>
      steps.every(
        (step) =>
          step.length % 2 === 0 &&
          step.every((stack, at) => at % 2 === 1 || stack < stacks.parent.length),
      ),
    ),
  { error: "its stacks are inconsistent" },
);

/** The command as seen from outside. */
const run = z.object({
  /** The name of what was started, without its folder or arguments. */
  program: z.string(),
  start: amount,
  wall: amount,
  /** Null where the system does not tell. */
  cpu: amount.nullable(),
  peakBytes: amount.nullable(),
  /** Null if a signal ended it, or it still runs. */
  exitCode: z.int().nullable(),
  signal: z.string().optional(),
  /** `--for` ended it. */
  limited: z.boolean(),
  cores: z.int().positive(),
  system: z.string(),
  /** Processes that were left out to bound the recording's size. */
  dropped: count,
});

export const recordingSchema = z.object({
  whyslowRecording: z.literal(RECORDING_VERSION),
  run,
  /** The text of the user's files that ran. */
  sources: z.array(z.object({ file: z.string(), text: z.string() })),
  processes: z.array(processSchema),
});

export type Recording = z.infer<typeof recordingSchema>;
export type ProcessRecord = z.infer<typeof processRecord>;
export type Place = Pick<LineRecord, "file" | "line">;
export type Value = z.infer<typeof value>;
export type Observed = z.infer<typeof observed>;
export type LineRecord = z.infer<typeof line>;
export type Calls = z.infer<typeof calls>;
