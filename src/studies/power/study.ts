import { answerSchemas, inputSchemas, type Answer, type Input } from "../../domains/power/answer";
import { paramsSchema, type Params } from "../../domains/power/params";
import { RULES } from "../../domains/power/rules";
import { answerSection, describeInput } from "../../domains/power/tables";
import type { Tasks } from "../../domains/power/tasks";
import { defineStudy } from "../study";
import { summary } from "./summary";

export interface Parts {
  input: Input;
  params: Params;
  answer: Answer;
  tasks: Tasks;
  /** The files, among which the user must pick the null. */
  question: { names: string[] };
}

export const study = defineStudy<Parts>({
  id: "power",
  scope: "whyslow ran its own code on these replicates. It did not run your program.",
  params: paramsSchema,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds: "the model's parameters, and each statistic's histogram and power",
  forLink: (report) => ({ ...report, params: { ...report.params, nullFiles: undefined } }),
  summary,
  rules: RULES,
  describeInput,
  present: answerSection,
});
