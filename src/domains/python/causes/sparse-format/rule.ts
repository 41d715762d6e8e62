import { z } from "../../../../report/zod";
import { count, defineCause, formatShape, formatTrips, trips } from "../cause";

const form = z.enum(["insert", "sum", "element", "columns", "rows", "product"]);
export type Form = z.infer<typeof form>;

const WORDS: Record<Form, [deed: string, reason: string, fix: string]> = {
  insert: [
    "writes into",
    "Each new entry moves all those after it, and even an old one takes a search.",
    "Build it as LIL, or collect rows, columns and values for COO, and convert it once.",
  ],
  sum: [
    "adds a few entries to",
    "Each sum copies the whole matrix.",
    "Collect rows, columns and values, and build one COO matrix, which adds up duplicates.",
  ],
  element: [
    "reads single entries of",
    "Each read checks its indices and searches, for tens of microseconds.",
    "Index with whole arrays, or read from a copy in LIL format.",
  ],
  columns: [
    "takes columns of",
    "That format has to go through every entry to find a column.",
    "Convert it once with tocsc(), and take the columns from that.",
  ],
  rows: [
    "takes rows of",
    "That format has to go through every entry to find a row.",
    "Convert it once with tocsr(), and take the rows from that.",
  ],
  product: [
    "multiplies by",
    "That format is for building: each product converts it again, or loops in Python.",
    "Convert it once with tocsr(), when it is built.",
  ],
};

export const sparseFormat = defineCause(
  "sparse-format",
  {
    form,
    name: z.string().optional(),
    format: z.string(),
    shape: z.array(count),
    /** Left out where a solver makes the products. */
    calls: trips.optional(),
  },
  ({ form: kind, name, format, shape, calls }) => {
    const [deed, reason, fix] = WORDS[kind];
    return {
      title: `${deed} a sparse matrix in ${format.toUpperCase()} format, ${calls ? `${formatTrips(calls)} times` : "in each step of a solver"}`,
      evidence: `${name ? `\`${name}\`` : "The matrix"} is ${formatShape(shape)}. ${reason}`,
      fix,
    };
  },
);
