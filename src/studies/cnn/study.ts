import type { Section } from "../../document/model";
import { answerSchemas, bestOf, type Answer } from "../../domains/training/answer";
import { SUPERSEDED_RULES } from "../../domains/training/rules";
import { formatAccuracy, trainingSection } from "../../domains/training/tables";
import { formatCount, plural } from "../../report/format";
import { defineStudy } from "../study";
import { RULES } from "./rules";
import { inputSchemas, paramsSchema, type Input, type Params } from "./schemas";
import type { Tasks } from "./tasks";

function present(answer: Answer): Section {
  const { heldOut, baseline } = answer;
  const [last, best] = [heldOut[heldOut.length - 1], bestOf(heldOut)];
  const peak =
    best.accuracy > last.accuracy ? `, down from a best of ${formatAccuracy(best.accuracy)}` : "";
  const outcome = `Accuracy on the dev set is ${formatAccuracy(last.accuracy)}${peak}. Always guessing the commonest label gets ${formatAccuracy(baseline.accuracy)}.`;
  return trainingSection(answer, outcome, "sentence");
}

export interface Parts {
  input: Input;
  params: Params;
  answer: Answer;
  tasks: Tasks;
}

export const study = defineStudy<Parts>({
  id: "cnn",
  scope:
    "whyslow trained its own small CNN on this data, with jax-js. It did not run your program.",
  params: paramsSchema,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds: "counts of sentences, words and classes, and the curves of loss and accuracy",
  rules: RULES,
  supersedes: SUPERSEDED_RULES,
  describeInput: ({ files, trainSentences, devSentences, classes, vocabulary }) =>
    [
      `${files ? `${files.train}: ` : ""}${plural(trainSentences, "training sentence")}`,
      `${files ? `${files.dev}: ` : ""}${plural(devSentences, "dev sentence")}`,
      `${classes} classes`,
      `${formatCount(vocabulary)} words`,
    ].join(" · "),
  present,
});
