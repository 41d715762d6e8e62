import { formatPercent } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause, formatTrips, trips } from "../cause";

const quoted = (names: string[]): string => names.map((name) => `\`${name}\``).join(", ");

export const repeatedWork = defineCause(
  "repeated-work",
  {
    /** Whole calls repeat, or a part of a loop, of a function, or of each pass of an inner loop. */
    by: z.enum(["calls", "recursion", "loop", "function", "passes"]),
    /** What is called or made. */
    name: z.string().optional(),
    /** What it is worked out from. */
    inputs: z.array(z.string()),
    runs: trips,
    /** The share of the calls that were seen to repeat an earlier one. */
    repeats: count.optional(),
  },
  ({ by, name, inputs, runs, repeats = 1 }, { within }) => {
    const [what, times] = [name ? `\`${name}\`` : "a value", formatTrips(runs)];
    if (by === "calls" || by === "recursion")
      return {
        title: `runs ${what} again for arguments that it has already had, in ${times} calls`,
        evidence: `${formatPercent(repeats)} of the calls that were looked at had the same ${quoted(inputs) || "arguments"} as an earlier one, and gave the same result.`,
        fix:
          by === "recursion"
            ? `Make ${what} remember its results, so that each case is solved once.`
            : `Call ${what} once for each input and pass the result on, or make it remember its results.`,
      };
    const [unit, why, fix] = {
      loop: ["trips", "which the loop leaves alone", "Work it out once, before the loop."],
      function: [
        `calls of \`${within}\``,
        "which stayed the same from call to call",
        `Work it out once, outside \`${within}\`, and reuse it.`,
      ],
      passes: [
        "trips",
        "which every pass of the inner loop goes through again",
        "Work it out once for each item of the inner loop, and look it up.",
      ],
    }[by];
    return {
      title: `works out ${what} again in each of ${times} ${unit}`,
      evidence:
        inputs.length > 0
          ? `It depends only on ${quoted(inputs)}, ${why}.`
          : "It depends on nothing that changes.",
      fix,
    };
  },
);
