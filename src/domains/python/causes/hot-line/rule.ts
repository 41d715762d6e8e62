import { formatSeconds, sentences } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { defineCause, formatShown, formatTrips, shown, trips } from "../cause";

export const hotLine = defineCause(
  "hot-line",
  {
    runs: trips,
    values: z.array(shown.extend({ name: z.string() })),
    /** The library's function that most of the time is in. */
    callee: z.string().optional(),
    isImport: z.boolean(),
  },
  ({ runs, values, callee, isImport }, { seconds }) => {
    if (isImport)
      return {
        title: `takes ${formatSeconds(seconds)} to import a library`,
        evidence: "A longer run pays this only once.",
        fix: "If the program is started many times, give each start more work.",
        isRemark: true,
      };
    const each = runs.estimated ? "" : `, at ${formatSeconds(seconds / runs.trips)} each`;
    const held = values.map((value) => `${value.name} is a ${formatShown(value)}`).join("; ");
    return {
      title: `takes ${formatSeconds(seconds)}${callee ? `, mostly in ${callee}` : ""}`,
      evidence: sentences(
        runs.trips > 1 && `It ran ${formatTrips(runs)} times${each}.`,
        held && `There, ${held}.`,
        "No known cause fits it, so it may be work that has to be done.",
      ),
      fix: "If you see a quicker way, write it in a copy of the file. whyslow fix --with COPY -- COMMAND checks its answer and measures its gain.",
      isRemark: true,
    };
  },
);
