import type { MissingInput, StoredCounts } from "../../domains/genetics/analyse";
import type { Answer } from "../../domains/genetics/answer";
import { paramsSchema, type Params } from "../../domains/genetics/params";
import { answerSection } from "../../domains/genetics/present";
import { formatBytes, plural } from "../../report/format";
import { defineStudy } from "../study";
import { forLink } from "./for-link";
import { omissions } from "./held";
import { RULES } from "./rules";
import { answerSchemas, inputSchemas, type Input } from "./schemas";
import { summary } from "./summary";
import type { Tasks } from "./tasks";

export interface Parts {
  input: Input;
  params: Params;
  answer: Answer;
  tasks: Tasks;
  question: MissingInput;
  detail: StoredCounts;
}

export const study = defineStudy<Parts>({
  id: "introgression",
  scope:
    "whyslow ran its own versions of a common script on this data. It did not run your program.",
  params: paramsSchema,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds:
    "population names, counts of records and samples, and the statistics, also by window on numbered contigs",
  forLink,
  omissions,
  summary,
  rules: RULES,
  earlyRules: RULES,
  describeInput: ({ file, format, bytes, samples }) =>
    [file, format, formatBytes(bytes), plural(samples, "sample")].filter(Boolean).join(" · "),
  present: (answer) => answerSection(answer),
});
