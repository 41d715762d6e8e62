import {
  answerSchemas,
  bertInputSchemas,
  type Answer,
  type BertInput,
} from "../../domains/training/answer";
import type { SmallerModel } from "../../domains/training/bert";
import { trainingFigures } from "../../domains/training/figures";
import { bertParams, type BertParams } from "../../domains/training/params";
import { SUPERSEDED_RULES, TRAINING_RULES } from "../../domains/training/rules";
import { bertSection, describeCorpus } from "../../domains/training/tables";
import { defineStudy } from "../study";
import type { Tasks } from "./tasks";

export interface Parts {
  input: BertInput;
  params: BertParams;
  answer: Answer;
  tasks: Tasks;
  /** Null where a file is missing. */
  question: SmallerModel | null;
}

export const study = defineStudy<Parts>({
  id: "bert",
  scope:
    "whyslow trained its own BERT on this text, with jax-js and without dropout. It did not run your program.",
  params: bertParams,
  input: bertInputSchemas,
  answer: answerSchemas,
  linkHolds: "counts of files and tokens, the model's size, and the curves of loss and accuracy",
  summary: { figures: trainingFigures },
  rules: TRAINING_RULES,
  supersedes: SUPERSEDED_RULES,
  describeInput: describeCorpus,
  present: bertSection,
});
