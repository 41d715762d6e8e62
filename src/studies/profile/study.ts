import { BRIEF_ROWS, answerSchemas, inputSchemas } from "../../domains/profiles/answer";
import { FORMATS } from "../../domains/profiles/formats";
import { forLink } from "../../domains/profiles/privacy";
import { RULES } from "../../domains/profiles/rules";
import { answerSection } from "../../domains/profiles/tables";
import { formatBytes, formatFacts } from "../../report/format";
import type { Parsed } from "../../report/levels";
import { z } from "../../report/zod";
import { defineStudy } from "../study";
import { summary } from "./summary";

const params = z.object({
  table: z.int().positive().optional().meta({
    title: "Table",
    description:
      "which run to read from a paste of several tables by cProfile or PyTorch; by default the longest",
  }),
});

const schemas = { params, input: inputSchemas, answer: answerSchemas };

export type Parts = Parsed<typeof schemas>;

export const study = defineStudy<Parts>({
  id: "profile",
  scope:
    "The program is shown as its own profiler recorded it. whyslow ran nothing: gains are upper bounds, not measurements.",
  recordedElsewhere: true,
  ...schemas,
  linkHolds:
    "the names of functions, threads and kernels, source paths without the home folder, job numbers, times and counts",
  forLink,
  summary,
  omissions: ({ gpu, lanes = [], functions, functionCount }) =>
    [
      gpu?.kernels && gpu.topKernels.length === 0 && "The table of GPU kernels is left out.",
      functions.length < Math.min(functionCount, BRIEF_ROWS + 1) &&
        lanes.length === BRIEF_ROWS &&
        `At most ${BRIEF_ROWS} threads are listed.`,
    ].filter((omission) => typeof omission === "string"),
  listedFunctions: ({ functions, functionCount, evidence, edges, wall }) => ({
    rows: functions,
    count: functionCount,
    whole: evidence.basis,
    wall,
    edges,
  }),
  listedLines: ({ lines = [], evidence }) => ({ rows: lines, whole: evidence.basis }),
  rules: RULES,
  describeInput: ({ file, format, bytes }) =>
    formatFacts(file, FORMATS[format], formatBytes(bytes)),
  present: answerSection,
});
