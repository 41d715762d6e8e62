import { sentences } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { defineCause, formatShown, formatTrips, shown, trips } from "../cause";

const form = z.enum(["rows", "cells", "items", "groups", "masks", "windows", "points"]);
export type Form = z.infer<typeof form>;

const BY_COLUMNS = "Compute with whole columns. If a loop must stay, run it over plain arrays.";
const WORDS: Record<Form, [deed: string, reason: string, fix: string]> = {
  rows: ["goes through a table row by row", "pandas builds a Series for each row.", BY_COLUMNS],
  cells: [
    "indexes a table one cell at a time",
    "pandas takes microseconds to find each cell, and far longer to set one.",
    BY_COLUMNS,
  ],
  items: [
    "calls a Python function on each item of a column",
    "Its work can be done on the whole column.",
    "Compute with the column itself, without apply.",
  ],
  groups: [
    "works on a table group by group",
    "Building and indexing each small group costs more than its arithmetic.",
    "Use the aggregations of groupby itself, such as mean(), agg(…) or transform(…) with a name.",
  ],
  masks: [
    "filters the whole table once for each key",
    "Each comparison goes through all its rows.",
    "Group the table once, with groupby.",
  ],
  windows: [
    "calls a Python function on each window",
    "pandas can slide its own statistics along the column in one pass.",
    "Use the methods of the window itself, such as mean(), max() or std().",
  ],
  points: [
    "for one point at a time",
    "A call spends far longer on its arguments than on a few numbers.",
    "Pass all the points in one call, as an array.",
  ],
};

export const tinyCalls = defineCause(
  "tiny-calls",
  {
    form,
    /** The library's method, as in "iterrows" or "pdf". */
    callee: z.string(),
    table: shown.extend({ name: z.string() }).optional(),
    calls: trips.optional(),
  },
  ({ form: kind, callee, table, calls }) => {
    const [deed, reason, fix] = WORDS[kind];
    const times = calls ? `, in ${formatTrips(calls)} trips` : "";
    return {
      title: `${kind === "points" ? `calls ${callee} ` : ""}${deed}${times}`,
      evidence: sentences(!!table && `\`${table.name}\` is ${formatShown(table)}.`, reason),
      fix,
    };
  },
);
