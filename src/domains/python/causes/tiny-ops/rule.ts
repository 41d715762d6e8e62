import { sentences } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { defineCause, formatTrips } from "../cause";
import { formatArrays, formatNames, nestFacts } from "../python-loop/facts";

export const tinyOps = defineCause(
  "tiny-ops",
  { ...nestFacts, isOnGpu: z.boolean() },
  ({ trips, arrays, independent, dependent, isOnGpu }) => {
    const rest =
      dependent.length > 0 ? ` Only the loop over ${formatNames(dependent)} has to stay.` : "";
    return {
      title: `runs tensor operators on a few numbers at a time, in ${formatTrips(trips)} trips`,
      evidence: sentences(
        arrays.length > 0 && `Each trip takes elements of ${formatArrays(arrays)}.`,
        "An operator costs microseconds to start, however little it is given.",
        isOnGpu && "On the GPU each is a kernel launch, and Python's trips never run side by side.",
      ),
      fix:
        independent.length > 0
          ? `The trips over ${formatNames(independent)} do not depend on each other. Do them all at once, on whole tensors.${rest}`
          : "Work on whole tensors. If each trip needs the one before, run the loop on a NumPy array, compiled with numba.njit.",
    };
  },
);
