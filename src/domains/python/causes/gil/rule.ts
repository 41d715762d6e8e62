import { plural } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause } from "../cause";

export const gil = defineCause(
  "gil",
  {
    threads: count,
    cores: count,
    /** The function that the threads spend their time in. */
    name: z.string().optional(),
    isCompiled: z.boolean(),
  },
  ({ threads, cores, name, isCompiled }) => ({
    title: `starts ${plural(threads, "thread")} that take turns on one core`,
    evidence: `${name ? `\`${name}\`` : "Their code"} holds Python's global interpreter lock, which one thread has at a time, so they cannot use the ${plural(cores, "core")}.`,
    isBoundByCores: true,
    fix: isCompiled
      ? "Compile the function with nogil=True, so that the threads run side by side."
      : "Use processes in place of threads: ProcessPoolExecutor has the same interface as ThreadPoolExecutor.",
  }),
);
