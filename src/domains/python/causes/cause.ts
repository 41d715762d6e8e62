/**
 * A cause has two halves. Its detector reads the recording and the source, and gives facts, which go
 * into the Report. Its rule words those facts, and needs no parser.
 */
import { formatCount, roundToDigits } from "../../../report/format";
import { z } from "../../../report/zod";

const stored = z.object({
  rule: z.string(),
  file: z.string(),
  line: z.int().nonnegative(),
  /** The user's function that holds the line. */
  within: z.string().optional(),
  /** The wall time that it takes, and how much of that a fix is predicted to save. */
  seconds: z.number().nonnegative(),
  saving: z.number().nonnegative(),
  facts: z.looseObject({}),
});

export type StoredCause = z.infer<typeof stored>;

export interface Wording {
  /** Follows "analysis.py:31 ", as in "copies the whole array in each of 20,000 trips". */
  title: string;
  /** Whole sentences. The share of the run and the most to gain are added after them. */
  evidence: string;
  fix: string;
  /** Never more than `info`, as for a cause that the evidence only suggests. */
  isRemark?: boolean;
  /** The cores limit the gain, so `saving` is a bound and no prediction. */
  isBoundByCores?: boolean;
}

export interface Cause<Facts extends object = object> {
  rule: string;
  /** They reach links, so their text is names alone: no literal, comment, path or line of source. */
  facts: z.ZodType<Facts>;
  schema: z.ZodType<StoredCause>;
  word(cause: StoredCause): Wording;
}

export function defineCause<Shape extends z.ZodRawShape>(
  rule: string,
  shape: Shape,
  word: (facts: z.infer<z.ZodObject<Shape>>, cause: StoredCause) => Wording,
): Cause<z.infer<z.ZodObject<Shape>>> {
  const facts = z.object(shape);
  return {
    rule,
    facts,
    schema: stored.extend({ rule: z.literal(rule), facts }),
    word: (cause) => word(facts.parse(cause.facts), cause),
  };
}

export const count = z.number().nonnegative();

export const trips = z.object({ trips: count, estimated: z.boolean() });

/** As in "20,000" or "roughly 3,000,000". */
export function formatTrips({ trips: number, estimated }: z.infer<typeof trips>): string {
  const whole = Math.round(number);
  // Only lines that are too quick to be counted run so often, and their estimates are the roughest.
  const digits = whole < 1e5 ? 2 : 1;
  return estimated ? `roughly ${formatCount(roundToDigits(whole, digits))}` : formatCount(whole);
}

/** The part of a recorded `Value` that a finding shows. */
export const shown = z.object({
  type: z.string(),
  shape: z.array(count).optional(),
  dtype: z.string().optional(),
  length: count.optional(),
});

/** As Python prints it. */
export const formatShape = (shape: readonly number[]): string =>
  `(${shape.join(", ")}${shape.length === 1 ? "," : ""})`;

/** As in "(20000, 600) float64" or "list of 4,000". */
export function formatShown({ type, shape, dtype, length }: z.infer<typeof shown>): string {
  const name = type.slice(type.lastIndexOf(".") + 1);
  if (shape)
    return [formatShape(shape), dtype, name !== "ndarray" && name].filter(Boolean).join(" ");
  return length === undefined ? name : `${name} of ${formatCount(length)}`;
}
