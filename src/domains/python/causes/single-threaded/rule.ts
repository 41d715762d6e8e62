import { formatCount, formatSeconds, plural, sentences } from "../../../../report/format";
import { z } from "../../../../report/zod";
import { count, defineCause } from "../cause";

export const singleThreaded = defineCause(
  "single-threaded",
  { trips: count, each: count, cores: count, drawsRandom: z.boolean() },
  ({ trips, each, cores, drawsRandom }) => ({
    title: `runs ${formatCount(trips)} trips one after another, on one of ${plural(cores, "core")}`,
    evidence: `Each takes ${formatSeconds(each)}, and none seems to need another's result. As the program stands, more cores change nothing.`,
    fix: sentences(
      "Ask a scheduler for one core, or make the loop's body a function and hand the trips to a ProcessPoolExecutor.",
      drawsRandom && "They draw random numbers, so each needs a seed of its own.",
    ),
    isRemark: true,
    isBoundByCores: true,
  }),
);
