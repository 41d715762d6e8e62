import type { Section } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import { accuracyTable, withPlacement } from "../../document/tables/placement";
import type { Tasks } from "../../domains/regression/tasks";
import { leftOutNotes } from "../../io/numeric/table";
import { formatFacts, formatValue, plural, quote } from "../../report/format";
import { defineStudy } from "../study";
import { RULES } from "./rules";
import { schemas, type Shapes } from "./schemas";

export function answerSection({ checks, last, leftOut = [] }: Parts["answer"]): Section {
  const tables = [accuracyTable("Error against float64, on all rows", checks)];
  if (last) {
    const caption = `At the last evaluation, the log density of ${quote(last.response)} is ${formatValue(last.logDensity)}`;
    tables.unshift(
      tableOf(caption, last.parameters, [
        text("Parameter", ({ name }) => name),
        numeric("Value", ({ value }) => formatValue(value)),
        numeric("Gradient", ({ gradient }) => formatValue(gradient)),
      ]),
    );
  }
  return {
    lead: [],
    tables,
    notes: [
      "The error is the larger of the relative errors of the log density and of the gradient. The parameters' values are random, as in a sampler's warm-up: this is not a fit.",
      ...leftOutNotes(leftOut),
    ],
  };
}

export type Parts = Shapes & { tasks: Tasks };

export const study = defineStudy<Parts>({
  id: "glm",
  scope:
    "whyslow ran its own versions of a Stan model's gradient on this data. It did not run Stan.",
  ...schemas,
  linkHolds: "the numbers of rows and predictors, and no value or name",
  forLink: (report) => ({
    ...report,
    params: { ...report.params, response: undefined, dataset: undefined },
  }),
  rules: RULES,
  // The workers get even shares of all the work, so neither can be why they gain little.
  supersedes: ["serial-fraction", "load-imbalance"],
  describeInput: ({ file, simulated, rows, predictors, rowsWithGaps }) =>
    formatFacts(
      simulated ? "Simulated data" : file,
      plural(rows, "row"),
      plural(predictors, "predictor"),
      rowsWithGaps > 0 && `${plural(rowsWithGaps, "row")} with gaps left out`,
    ),
  present: (answer) => withPlacement(answerSection(answer), answer),
});
