import { sentences } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { defineCause, formatTrips } from "../cause";
import { formatArrays, formatNames, nestFacts } from "./facts";

export const pythonLoop = defineCause(
  "python-loop",
  { ...nestFacts, hasNumba: z.boolean() },
  ({ trips, arrays, independent, dependent, hasNumba }) => {
    const install = hasNumba ? "" : " Numba is not installed here.";
    const rest = dependent.length > 0 ? `, and keep the loop over ${formatNames(dependent)}` : "";
    return {
      title: `works on a few numbers at a time, in ${formatTrips(trips)} trips of a Python loop`,
      evidence: sentences(
        arrays.length > 0 && `Each trip takes elements of ${formatArrays(arrays)}.`,
        "The time goes to the interpreter, and hardly any to the arithmetic.",
      ),
      fix:
        independent.length > 0
          ? `The trips over ${formatNames(independent)} do not depend on each other. Do them all at once, on whole arrays${rest}.`
          : `Compile the loop with numba.njit, or work on whole arrays if its trips do not depend on each other.${install}`,
    };
  },
);
