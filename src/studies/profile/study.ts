import {
  answerSchemas,
  inputSchemas,
  type Answer,
  type Input,
} from "../../domains/profiles/answer";
import { FORMATS } from "../../domains/profiles/formats";
import { forLink } from "../../domains/profiles/privacy";
import { answerSection } from "../../domains/profiles/tables";
import { formatBytes } from "../../report/format";
import { z } from "../../report/zod";
import { defineStudy } from "../study";
import { CALL_RULES } from "../../domains/profiles/rules/calls";
import { GPU_RULES } from "../../domains/profiles/rules/gpu";
import { LIBRARY_RULES } from "../../domains/profiles/rules/libraries";
import { LISTING_RULES } from "../../domains/profiles/rules/stan-slurm";
import { OWN_TIME_RULES } from "../../domains/profiles/rules/own-time";
import { REMARKS } from "../../domains/profiles/rules/remarks";

const params = z.object({
  table: z.int().positive().optional().meta({
    title: "Table",
    description:
      "which run to read from a paste of several cProfile tables; by default the longest",
  }),
});

export type Params = z.infer<typeof params>;

export interface Parts {
  input: Input;
  params: Params;
  answer: Answer;
}

export const study = defineStudy<Parts>({
  id: "profile",
  scope:
    "This is your own program, as its profiler recorded it. whyslow ran nothing: gains are upper bounds, not measurements.",
  recordedElsewhere: true,
  params,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds:
    "the names of functions, threads and kernels, source paths without the home folder, job numbers, times and counts",
  forLink,
  rules: [
    ...LIBRARY_RULES,
    ...CALL_RULES,
    ...GPU_RULES,
    ...LISTING_RULES,
    ...OWN_TIME_RULES,
    ...REMARKS,
  ],
  describeInput: ({ file, format, bytes }) =>
    [file, FORMATS[format], formatBytes(bytes)].filter(Boolean).join(" · "),
  present: answerSection,
});
