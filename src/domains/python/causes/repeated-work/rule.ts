import { formatPercent, sentences } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause, formatTrips, trips, type Wording } from "../cause";

const facts = z.object({
  /**
   * What repeats: whole calls, a call that is written several times, or a part of a loop or a
   * function, either always or for each of a few keys.
   */
  by: z.enum(["calls", "recursion", "twins", "loop", "function", "keys"]),
  /** What is called or made. */
  name: z.string().optional(),
  /** What it is worked out from. */
  inputs: z.array(z.string()),
  runs: trips,
  /** The share of the calls that were seen to repeat an earlier one. */
  repeats: count.optional(),
  /** Another line nearby whose repeats are counted in. */
  also: count.optional(),
});

function word(
  { by, name, inputs, runs, repeats = 1 }: z.infer<typeof facts>,
  within = "",
): Wording {
  const [what, times] = [name ? `\`${name}\`` : "a value", formatTrips(runs)];
  const listed = inputs.map((input) => `\`${input}\``).join(", ");
  const depends = (clause: string): string =>
    listed
      ? `It depends only on ${listed}, which ${clause}.`
      : "It depends on nothing that changes.";
  switch (by) {
    case "calls":
    case "recursion":
      return {
        title: `calls ${what} again with arguments that it has already had`,
        evidence: `It ran ${times} times. Of the calls that were looked at, ${formatPercent(repeats)} had the same ${listed || "input"} as an earlier one, and gave the same result.`,
        fix:
          by === "recursion"
            ? `Make ${what} remember its results, so that each case is solved once.`
            : `Call ${what} once for each input and pass the result on, or make it remember its results.`,
      };
    case "twins":
      return {
        title: `works out the same ${what} ${times} times in a row`,
        evidence: "Nothing changes its arguments in between.",
        fix: "Work it out once, and give the result a name.",
      };
    case "loop":
      return {
        title: `works out ${what} again in each of ${times} trips`,
        evidence: depends("the loop leaves alone"),
        fix: "Work it out once, before the loop.",
      };
    case "function":
      return {
        title: `works out ${what} again in each of ${times} calls of \`${within}\``,
        evidence: depends("stayed the same from call to call"),
        fix: `Work it out once, outside \`${within}\`, and reuse it.`,
      };
    case "keys":
      return {
        title: `works out ${what} ${times} times, for inputs that keep coming back`,
        evidence: depends("took the same values again and again"),
        fix: "Work it out once for each different input, and look it up.",
      };
  }
}

export const repeatedWork = defineCause("repeated-work", facts.shape, (known, { within }) => {
  const wording = word(known, within);
  const also = known.also !== undefined && `Line ${known.also} repeats work too.`;
  return { ...wording, evidence: sentences(wording.evidence, also) };
});
