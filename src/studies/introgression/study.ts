import {
  answerSchemas,
  inputSchemas,
  type Answer,
  type Input,
} from "../../domains/genetics/answer";
import { answerSection } from "../../domains/genetics/tables";
import { formatBytes, plural } from "../../report/format";
import type { Study } from "../study";
import { forLink } from "./for-link";
import { paramsSchema } from "./params";
import { RULES } from "./rules";

export const study: Study<Input, Answer> = {
  scope:
    "whyslow ran its own versions of a common script on this data. It did not run your program.",
  params: paramsSchema,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds:
    "population names, counts of records and samples, and the statistics, also by window on numbered contigs",
  forLink,
  rules: RULES,
  describeInput: ({ file, format, bytes, samples }) =>
    [file, format, formatBytes(bytes), plural(samples, "sample")].filter(Boolean).join(" · "),
  present: (answer) => answerSection(answer),
};
