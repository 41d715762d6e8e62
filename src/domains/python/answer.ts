/** What a Report holds of a recorded program, and which parts of that may go into a link. */
import { levels } from "../../report/levels";
import { z } from "../../report/zod";
import { abridged, answerSchemas as ofProfile, BRIEF_ROWS } from "../profiles/answer";
import { fixFields } from "./attempts";
import { CAUSES } from "./causes/rules";

const amount = z.number().nonnegative();
const count = z.int().nonnegative();
const place = { file: z.string(), line: count };

/** From the start of the run, a value for each `step` seconds. Shared pages count in each process. */
const usage = z.object({ step: amount, cores: z.array(amount), bytes: z.array(amount) });

/** The first rewrite of a cause, which nobody has run, or why there is none. */
const suggestion = z.object({
  rule: z.string(),
  ...place,
  title: z.string().optional(),
  obstacle: z.string().optional(),
});

const measured = ofProfile.whole.extend({
  wall: amount,
  cpu: amount,
  /** Null if a signal ended it. */
  exitCode: z.int().nullable(),
  signal: z.string().optional(),
  /** `--for` ended it. */
  limited: z.literal(true).optional(),
  peakBytes: amount.optional(),
  /** The cores that it was allowed, and the Python processes that worked. */
  cores: count,
  processes: count,
  /** Wall time spent importing libraries. */
  importing: amount,
  lines: z.array(z.object({ ...place, seconds: amount, within: z.string().optional() })),
  usage: usage.optional(),
  causes: z.array(z.union(CAUSES.map(({ schema }) => schema))),
});

const shared = measured.extend({
  suggestions: z.array(suggestion).optional(),
  ...fixFields.shared,
});

/** Source text is in these fields and no others. */
const whole = measured.extend({
  sources: z.array(z.object({ file: z.string(), text: z.string() })).optional(),
  suggestions: z.array(suggestion.extend({ diff: z.string().optional() })).optional(),
  ...fixFields.whole,
  /** A link had no room for some of that text. */
  isSourceCut: z.literal(true).optional(),
});

export type Answer = z.infer<typeof whole>;
export type Usage = z.infer<typeof usage>;
export type Suggestion = NonNullable<Answer["suggestions"]>[number];

function cut(answer: z.infer<typeof shared>, most: number): Answer {
  return {
    ...answer,
    ...abridged(answer, most),
    wall: answer.wall,
    lines: answer.lines.slice(0, most),
  };
}

export const answerSchemas = {
  whole,
  shared: shared.transform((answer) => cut(answer, 300)),
  brief: shared.transform((answer) => ({
    ...cut(answer, BRIEF_ROWS),
    usage: undefined,
    suggestions: undefined,
  })),
};

/** `script` is the outermost of the user's files; `program` is what the command started. */
export const inputSchemas = levels(
  { script: z.string().optional(), python: z.string().optional() },
  { program: z.string().optional() },
);

export type Input = z.infer<typeof inputSchemas.whole>;
