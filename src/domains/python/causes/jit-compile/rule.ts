import { formatCount, formatNames, formatSeconds } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause } from "../cause";

export const jitCompile = defineCause(
  "jit-compile",
  {
    kind: z.enum(["redefined", "types", "workers", "once"]),
    names: z.array(z.string()),
    compilations: count,
    /** The time of all else but the imports. */
    rest: count,
    /** The parameter that is given a function, for each of which Numba compiles anew. */
    callback: z.string().optional(),
    /** It is small beside the work that was then done. */
    pays: z.boolean(),
  },
  ({ kind, names, compilations, rest, callback, pays }, { seconds }) => {
    const what = formatNames(names, 3).replaceAll('"', "`");
    const again = `compiles ${what} ${formatCount(compilations)} times`;
    const runs = `The rest of the work, without the imports, took ${rest < 0.01 ? "under 10 ms" : formatSeconds(rest)}.`;
    const cache = "With cache=True, Numba keeps the machine code on disk, and later runs load it.";
    if (kind === "redefined")
      return {
        title: again,
        evidence:
          "Numba is given the function anew each time that this code runs, and starts from nothing.",
        fix: "Define it once, at the top of the module, and pass it what varies as arguments.",
      };
    if (kind === "types")
      return {
        title: again,
        evidence: `Numba compiles once for each combination of argument types${callback ? `, and each function given as \`${callback}\` is a type of its own` : ", which counts an array's dtype and layout, and a tuple's length"}. ${runs}`,
        fix: callback
          ? "Pass the same function each time, and give it what varies as arguments."
          : "Give it the same types each time, such as contiguous arrays of one dtype in place of tuples.",
      };
    if (kind === "workers")
      return {
        title: `${again}, once in each process`,
        evidence: runs,
        fix: cache,
        isRemark: pays,
      };
    return {
      title: `spends ${formatSeconds(seconds)} compiling ${what}`,
      evidence: `${runs} Every start of the program pays this again.`,
      fix: cache,
      isRemark: pays,
    };
  },
);
