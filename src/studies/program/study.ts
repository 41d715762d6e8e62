import { answerSchemas, inputSchemas } from "../../domains/python/answer";
import { fixBlocks } from "../../domains/python/attempts-text";
import { causeFindings } from "../../domains/python/findings";
import { forLink } from "../../domains/python/privacy";
import { hasSourceText, withSourceText } from "../../domains/python/source-text";
import { answerSection, sourceBlocks, wholeOfLines } from "../../domains/python/text";
import { formatFacts } from "../../report/format";
import type { Parsed } from "../../report/levels";
import { z } from "../../report/zod";
import { defineStudy } from "../study";
import { summary } from "./summary";

const schemas = { params: z.object({}), input: inputSchemas, answer: answerSchemas };

export type Parts = Parsed<typeof schemas>;

export const study = defineStudy<Parts>({
  id: "program",
  scope: "The program itself ran, under whyslow's recorder. A finding's gain is an upper bound.",
  recordedElsewhere: true,
  ...schemas,
  linkHolds:
    "the names of source files, functions and variables, line numbers, times, and the shapes and types of values",
  forLink,
  sourceText: { isIn: hasSourceText, add: withSourceText },
  omissions: ({ isSourceCut }) => (isSourceCut ? ["Some of the source text is left out."] : []),
  summary,
  listedFunctions: ({ functions, functionCount, evidence, wall }) => ({
    rows: functions,
    count: functionCount,
    whole: evidence.basis,
    wall,
  }),
  listedLines: (answer) => ({
    rows: answer.lines,
    whole: wholeOfLines(answer),
    sources: answer.sources,
  }),
  usageOf: ({ usage }) => usage,
  opensOnPair: true,
  flameFor: () => ({ variant: "" }),
  collapsesLanes: true,
  rules: [causeFindings],
  describeInput: ({ script, program, python }) =>
    formatFacts(script ?? program, python && `Python ${python}`),
  present: answerSection,
  aroundFinding: sourceBlocks,
  afterMeasurements: fixBlocks,
});
