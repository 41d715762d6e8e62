import {
  answerSchemas,
  cnnInputSchemas,
  type Answer,
  type CnnInput,
} from "../../domains/training/answer";
import { trainingFigures } from "../../domains/training/figures";
import { cnnParams, type CnnParams } from "../../domains/training/params";
import { CNN_RULES, SUPERSEDED_RULES } from "../../domains/training/rules";
import { cnnSection, describeSentences } from "../../domains/training/tables";
import { defineStudy } from "../study";
import type { Tasks } from "./tasks";

export interface Parts {
  input: CnnInput;
  params: CnnParams;
  answer: Answer;
  tasks: Tasks;
}

export const study = defineStudy<Parts>({
  id: "cnn",
  scope:
    "whyslow trained its own small CNN on this data, with jax-js. It did not run your program.",
  params: cnnParams,
  input: cnnInputSchemas,
  answer: answerSchemas,
  linkHolds: "counts of sentences, words and classes, and the curves of loss and accuracy",
  summary: { figures: trainingFigures },
  rules: CNN_RULES,
  supersedes: SUPERSEDED_RULES,
  describeInput: describeSentences,
  present: cnnSection,
});
