import {
  answerSchemas,
  inputSchemas,
  type Answer,
  type Input,
} from "../../domains/genetics/power/answer";
import { answerSection } from "../../domains/genetics/power/tables";
import { formatBytes, formatCount, formatNames, plural } from "../../report/format";
import type { Study } from "../study";
import { paramsSchema } from "./params";
import { RULES } from "./rules";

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

export const study: Study<Input, Answer> = {
  scope: "whyslow ran its own code on these replicates. It did not run your program.",
  params: paramsSchema,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds: "the model's parameters, and each statistic's histogram and power",
  forLink: (report) => ({ ...report, params: { ...report.params, nullFiles: undefined } }),
  rules: RULES,
  describeInput,
  present: answerSection,
};
