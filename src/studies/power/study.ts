import {
  answerSchemas,
  inputSchemas,
  type Answer,
  type Input,
} from "../../domains/power/answer";
import type { NullChoice } from "../../domains/power/ms-files";
import { answerSection } from "../../domains/power/tables";
import { formatBytes, formatCount, formatNames, plural } from "../../report/format";
import { defineStudy } from "../study";
import { paramsSchema, type Params } from "../../domains/power/params";
import { RULES } from "./rules";
import type { Tasks } from "../../domains/power/tasks";

function describeInput(input: Input): string {
  const { files, bytes, simulated, haplotypes, length, shard, shards } = input;
  const sizes = new Set(haplotypes).size === 1 ? `4 × ${haplotypes[0]}` : haplotypes.join(" + ");
  return [
    files?.null.length && `null: ${formatNames(files.null, 2)}`,
    files?.alternative.length && `alternative: ${formatNames(files.alternative, 2)}`,
    bytes && `${formatBytes(bytes)} of ms output`,
    simulated && `a pulse of ${simulated.gamma}`,
    simulated && `time unit ${formatCount(simulated.timeUnit)}`,
    `${sizes} haplotypes`,
    length && plural(length, "base"),
    simulated && `seed ${simulated.seed}`,
    shards &&
      (shard ? `only shard ${shard} of ${shards}` : `merged from ${plural(shards, "shard")}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

export interface Parts {
  input: Input;
  params: Params;
  answer: Answer;
  tasks: Tasks;
  question: NullChoice;
}

export const study = defineStudy<Parts>({
  id: "power",
  scope: "whyslow ran its own code on these replicates. It did not run your program.",
  params: paramsSchema,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds: "the model's parameters, and each statistic's histogram and power",
  forLink: (report) => ({ ...report, params: { ...report.params, nullFiles: undefined } }),
  rules: RULES,
  describeInput,
  present: answerSection,
});
