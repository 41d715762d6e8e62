import type { Section } from "../../document/model";
import { accuracyTable, withPlacement } from "../../document/tables/placement";
import { leftOutNotes } from "../../io/numeric/table";
import { formatValue, plural, quote } from "../../report/format";
import { defineStudy } from "../study";
import { answerSchemas, inputSchemas, type Answer, type Input } from "./answer";
import { paramsSchema, type Params } from "./params";
import { RULES } from "./rules";
import type { Tasks } from "./tasks";

export function answerSection({ checks, last, leftOut = [] }: Answer): Section {
  const gradient = last && {
    caption: `At the last evaluation, the log density of ${quote(last.response)} is ${formatValue(last.logDensity)}`,
    columns: [
      { label: "Parameter" },
      { label: "Value", numeric: true },
      { label: "Gradient", numeric: true },
    ],
    rows: last.parameters.map((each) => [
      each.name,
      formatValue(each.value),
      formatValue(each.gradient),
    ]),
  };
  return {
    lead: [],
    tables: [
      accuracyTable("Error against float64, on all rows", checks),
      ...(gradient ? [gradient] : []),
    ],
    notes: [
      "The error is the larger of the relative errors of the log density and of the gradient. The parameters' values are random, as in a sampler's warm-up: this is not a fit.",
      ...leftOutNotes(leftOut),
    ],
  };
}

export interface Parts {
  input: Input;
  params: Params;
  answer: Answer;
  tasks: Tasks;
}

export const study = defineStudy<Parts>({
  id: "glm",
  scope:
    "whyslow ran its own versions of a Stan model's gradient on this data. It did not run Stan.",
  params: paramsSchema,
  input: inputSchemas,
  answer: answerSchemas,
  linkHolds: "the numbers of rows and predictors, and no value or name",
  forLink: (report) => ({
    ...report,
    params: { ...report.params, response: undefined, dataset: undefined },
  }),
  rules: RULES,
  // The workers get even shares of all the work, so neither can be why they gain little.
  supersedes: ["serial-fraction", "load-imbalance"],
  describeInput: ({ file, simulated, rows, predictors, rowsWithGaps }) =>
    [
      simulated ? "Simulated data" : file,
      plural(rows, "row"),
      plural(predictors, "predictor"),
      rowsWithGaps > 0 && `${plural(rowsWithGaps, "row")} with gaps left out`,
    ]
      .filter(Boolean)
      .join(" · "),
  present: (answer) => withPlacement(answerSection(answer), answer.checks),
});
