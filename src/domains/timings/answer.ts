/** The shape of the study's input and answer, and which parts of them may go into a link. */
import { z } from "../../report/zod";
import { roleSchema } from "./roles";

const samples = z.array(z.number().positive()).min(1);
const amount = z.number().nonnegative();

const count = z.int().positive();

/** How a table's run was spread out. `threads` are those of one rank; the others are totals. */
const layout = z.object({ nodes: count, ranks: count, threads: count, gpus: count }).partial();

/** All but `seconds` and `peakBytes` are medians over the runs, and absent where not measured. */
const point = z.object({
  /** In the program's `unit`, if it has one. */
  cores: count,
  layout: layout.optional(),
  /** Of the problem, in weak scaling. */
  size: z.number().positive().optional(),
  seconds: samples,
  /** Of the whole process tree. */
  cpuSeconds: amount.optional(),
  coresUsed: amount.optional(),
  peakBytes: amount.optional(),
  /** Threads that were running or waiting for a core, for at least half of the run. */
  readyThreads: amount.optional(),
  /** CPU time that other programs took on the same cores. */
  othersSeconds: amount.optional(),
  /** Whether it printed what the first command did on the fewest cores. Absent if that is not known. */
  agrees: z.boolean().optional(),
});

/** One command, or one column of a table. */
const program = z.object({
  label: z.string(),
  /** What a table counts, if not cores. */
  unit: z.enum(["node", "GPU"]).optional(),
  points: z.array(point),
  /** Parts that it timed itself, at the most cores; or a table's rows that name no cores. */
  timings: z.array(z.object({ name: z.string(), seconds: samples })),
  /** Null unless it ran at two or more core counts. */
  coresToRequest: z.int().positive().nullable(),
});

const answer = z.object({
  programs: z.array(program).min(1),
  /** The cores to ask for the first program, or null where none can be advised. */
  cores: count.nullable().optional(),
});
const wholeAnswer = answer.extend({
  /** How a table was read. */
  columns: z.array(z.object({ heading: z.string(), role: roleSchema })).optional(),
});
const answerSchemas = { whole: wholeAnswer, shared: answer, brief: answer };

const setUp = z.object({ label: z.string(), libraries: z.array(z.string()) });
const sharedInput = z.object({
  source: z.enum(["commands", "table"]),
  commands: z.array(setUp).optional(),
});
const wholeSetUp = setUp.extend({
  argv: z.array(z.string()).optional(),
  modules: z.array(z.string()).optional(),
  /** The names of the processes that it left running, which were ended. */
  leftovers: z.array(z.string()).optional(),
  /** The first line of its output that differed. Null stands for a line that one side lacks. */
  difference: z
    .object({
      cores: count,
      line: count,
      expected: z.string().nullable(),
      actual: z.string().nullable(),
    })
    .optional(),
});

const inputSchemas = {
  whole: sharedInput.extend({
    file: z.string().optional(),
    /** The table's names are command lines. */
    hasCommands: z.boolean().optional(),
    commands: z.array(wholeSetUp).optional(),
  }),
  shared: sharedInput,
  brief: sharedInput,
};

const params = z.object({
  unit: z.enum(["milliseconds", "seconds", "minutes", "hours"]).optional().meta({
    title: "Unit",
    description: "of a table's times where it names none; by default seconds",
  }),
  columns: z
    .array(z.string())
    .optional()
    .meta({
      title: "Columns",
      description: `a table's roles, in order or as HEADING:ROLE, from ${roleSchema.options.join(", ")}`,
    }),
});

export const schemas = { params, input: inputSchemas, answer: answerSchemas };

export type Layout = z.infer<typeof layout>;
export type Point = z.infer<typeof point>;
export type Program = Omit<z.infer<typeof program>, "coresToRequest">;
export type Answer = z.infer<typeof wholeAnswer>;
export type Params = z.infer<typeof params>;
export type SetUp = z.infer<typeof wholeSetUp>;
export type Input = z.infer<typeof inputSchemas.whole>;
