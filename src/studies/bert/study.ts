import type { Section } from "../../document/model";
import { answerSchemas, type Answer } from "../../domains/training/answer";
import { describeShape } from "../../domains/training/bert/size";
import { SUPERSEDED_RULES, TRAINING_RULES } from "../../domains/training/rules";
import { formatAccuracy, trainingSection } from "../../domains/training/tables";
import { formatCount, plural } from "../../report/format";
import { defineStudy } from "../study";
import { inputSchemas, paramsSchema, type Input, type Offer, type Params } from "./schemas";
import type { Tasks } from "./tasks";

function present(answer: Answer): Section {
  const { heldOut, baseline } = answer;
  const [first, last] = [heldOut[0], heldOut[heldOut.length - 1]];
  const outcome = `The loss on held-out text went from ${first.loss.toFixed(2)} to ${last.loss.toFixed(2)}, with ${formatAccuracy(last.accuracy)} of the chosen tokens right. Guessing by how common each token is gives ${baseline.loss.toFixed(2)} and ${formatAccuracy(baseline.accuracy)}.`;
  return trainingSection(answer, outcome, "sequence");
}

export interface Parts {
  input: Input;
  params: Params;
  answer: Answer;
  tasks: Tasks;
  question: Offer;
}

export const study = defineStudy<Parts>({
  id: "bert",
  scope:
    "whyslow trained its own BERT on this text, with jax-js and without dropout. It did not run your program.",
  params: paramsSchema,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds: "counts of files and tokens, the model's size, and the curves of loss and accuracy",
  rules: TRAINING_RULES,
  supersedes: SUPERSEDED_RULES,
  describeInput: (input) =>
    [
      `${formatCount(input.trainTokens + input.heldOutTokens)} tokens in ${plural(input.corpusFiles, "file")}`,
      `${input.cased ? "a cased" : "an uncased"} vocabulary of ${formatCount(input.vocabulary)}`,
      describeShape(input),
    ].join(" · "),
  present,
});
