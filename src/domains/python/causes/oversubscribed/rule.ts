import { formatCount, plural } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause } from "../cause";

export const oversubscribed = defineCause(
  "oversubscribed",
  {
    workers: count,
    /** The library whose threads they are, and how many it has for each worker. */
    pool: z.object({ library: z.string(), threads: count }).optional(),
    /** How many threads were ready to run, on average. */
    wanted: count,
    cores: count,
  },
  ({ workers, pool, wanted, cores }) => {
    const library = pool?.library ?? "a library";
    const threads = pool ? formatCount(pool.threads) : "several";
    return {
      title:
        workers > 1
          ? `runs ${formatCount(workers)} workers with ${threads} threads each on ${plural(cores, "core")}`
          : `runs ${threads} threads on ${plural(cores, "core")}`,
      evidence: `The threads are those of ${library}. On average ${wanted.toFixed(1)} were ready to run at once, so they queued for the cores. That costs little in a large product, and many times over where they often wait for each other, as in a decomposition.`,
      fix:
        workers > 1
          ? "Give each worker one thread: set OMP_NUM_THREADS, OPENBLAS_NUM_THREADS and MKL_NUM_THREADS to 1 before the libraries are imported."
          : "Ask for no more threads than there are cores.",
    };
  },
);
