import { sentences } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { defineCause, formatShown, formatTrips, shown, trips } from "../cause";

const FIXES = {
  in: "Put its items in a set once, and ask the set.",
  index: "Make a dictionary from each item to its position once, and look items up there.",
  count: "Count all its items once with collections.Counter, and look the counts up.",
  remove: "Keep its items in a set or a dictionary, which can drop one without a search.",
  where: "Make a dictionary from each value to its positions once, and look values up there.",
  scan: "Group its items by their key in a dictionary once, and look the key up.",
};

export const linearSearch = defineCause(
  "linear-search",
  {
    /** Missing for a list that has none. */
    name: z.string().optional(),
    by: z.enum(["in", "index", "count", "remove", "where", "scan"]),
    runs: trips,
    searched: shown.optional(),
    grows: z.boolean(),
  },
  ({ name, by, runs, searched, grows }) => ({
    title: `searches ${name ? `\`${name}\`` : "a list"} item by item, ${formatTrips(runs)} times`,
    evidence: sentences(
      searched && `It ${grows ? "grew to" : "is"} a ${formatShown(searched)}.`,
      "Each search starts again from its first item, where a set or a dictionary would go straight to the answer.",
    ),
    fix: sentences(FIXES[by], grows && by !== "remove" && "Add each new item there too."),
  }),
);
