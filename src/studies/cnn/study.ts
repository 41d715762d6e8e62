import { trainingFigures } from "../../domains/training/figures";
import { cnnSchemas } from "../../domains/training/answer";
import { CNN_RULES, SUPERSEDED_RULES } from "../../domains/training/rules";
import { cnnSection, describeSentences } from "../../domains/training/tables";
import type { Tasks } from "../../domains/training/tasks";
import type { Parsed } from "../../report/levels";
import { defineStudy } from "../study";

export type Parts = Parsed<typeof cnnSchemas> & { tasks: Tasks };

export const study = defineStudy<Parts>({
  id: "cnn",
  scope:
    "whyslow trained its own small CNN on this data, with jax-js. It did not run your program.",
  ...cnnSchemas,
  linkHolds: "counts of sentences, words and classes, and the curves of loss and accuracy",
  summary: { figures: trainingFigures },
  rules: CNN_RULES,
  supersedes: SUPERSEDED_RULES,
  describeInput: describeSentences,
  present: cnnSection,
});
