import { sentences } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { defineCause, formatShown, formatTrips, shown, trips } from "../cause";

const FIXES = {
  array: "Collect the pieces in a list, and join them once after the loop.",
  table: "Collect the rows in a list, and make the table once after the loop.",
  container: "Add to it in place, without making a new one.",
  text: "Collect the pieces in a list, and join them once after the loop.",
};

export const growingArray = defineCause(
  "growing-array",
  {
    /** What grows, the costliest first. */
    names: z.array(z.string()).min(1),
    kind: z.enum(["array", "table", "container", "text"]),
    runs: trips,
    first: shown.optional(),
    last: shown.optional(),
  },
  ({ names: [name, ...others], kind, runs, first, last }) => ({
    title: `copies the whole ${kind === "container" ? (last?.type ?? "list") : kind} in each of ${formatTrips(runs)} trips`,
    evidence: sentences(
      first && last
        ? `\`${name}\` grew from ${formatShown(first)} to ${formatShown(last)}.`
        : `\`${name}\` is made anew to add each piece.`,
      others.length > 0 && `The same goes for ${others.map((each) => `\`${each}\``).join(", ")}.`,
      "Twice as many trips copy four times as much.",
    ),
    fix: FIXES[kind],
  }),
);
