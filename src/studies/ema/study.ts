import type { Section } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import { accuracyTable, withPlacement } from "../../document/tables/placement";
import type { Tasks } from "../../domains/series/tasks";
import { leftOutNotes } from "../../io/numeric/table";
import { formatFacts, formatValue, plural } from "../../report/format";
import { defineStudy } from "../study";
import { RULES } from "./rules";
import { schemas, type Shapes } from "./schemas";

export function answerSection({ checks, last, leftOut = [] }: Parts["answer"]): Section {
  const averages = tableOf("The average at the last step", last ?? [], [
    text("Path", ({ name }) => name),
    numeric("Average", ({ value }) => formatValue(value)),
  ]);
  return {
    lead: [],
    tables: [...(last ? [averages] : []), accuracyTable("Error against float64", checks)],
    notes: [
      "The error is the largest difference at any step, as a share of that path's largest average. WebGPU has no float64.",
      ...leftOutNotes(leftOut),
    ],
  };
}

export type Parts = Shapes & { tasks: Tasks };

export const study = defineStudy<Parts>({
  id: "ema",
  scope:
    "whyslow ran its own versions of a PyTorch loop on this data. It did not run your program.",
  ...schemas,
  linkHolds: "the numbers of paths, steps and gaps, and no value or name",
  forLink: (report) => ({ ...report, params: { ...report.params, dataset: undefined } }),
  rules: RULES,
  // The workers get even shares of all the work, so neither can be why they gain little.
  supersedes: ["serial-fraction", "load-imbalance"],
  describeInput: ({ file, simulated, paths, steps, gaps }) =>
    formatFacts(
      simulated ? "Simulated prices" : file,
      `${plural(paths, "path")} of ${plural(steps, "step")}`,
      gaps > 0 && plural(gaps, "gap"),
    ),
  present: (answer) => withPlacement(answerSection(answer), answer),
});
