import type { Section } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import { formatError } from "../../document/tables/placement";
import { formatShape } from "../../domains/linalg/describe";
import { formatCount, formatFacts, formatValue, plural } from "../../report/format";
import { defineStudy } from "../study";
import { RULES } from "./rules";
import { summary } from "./summary";
import { schemas, type Shapes } from "./schemas";
import type { Tasks } from "./tasks";

function formatMagnitude(value: number): string {
  return value >= 1e7 ? value.toExponential(3) : formatValue(value);
}

function present({ rank, condition, outline, checks, notes = [] }: Parts["answer"]): Section {
  const [[, largest], [count, smallest]] = [outline[0], outline[outline.length - 1]];
  const range = `${plural(count, "singular value")}, from ${formatMagnitude(largest)} down to ${formatMagnitude(smallest)}`;
  const conditioned =
    condition === null ? "" : `, and the condition number ${formatMagnitude(condition)}`;
  return {
    lead: [`${range}. The rank is ${formatCount(rank)}${conditioned}.`],
    tables: [
      tableOf("Each variant's errors", checks, [
        text("Variant", ({ label }) => label),
        numeric("Reconstruction", ({ reconstruction }) => formatError(reconstruction)),
        numeric("Orthogonality", ({ orthogonality }) => formatError(orthogonality)),
        numeric("Allowed", ({ allowed }) => formatError(allowed)),
      ]),
    ],
    notes: [
      ...notes,
      "Reconstruction is ‖A − USVᵀ‖ / ‖A‖. Orthogonality is the largest element of UᵀU − I and VᵀV − I. Both methods work in float64.",
    ],
  };
}

export type Parts = Shapes & { tasks: Tasks };

export const study = defineStudy<Parts>({
  id: "svd",
  scope: "whyslow ran its own SVDs on this matrix. It did not run your program, or any LAPACK.",
  ...schemas,
  linkHolds: "the shape of the matrix and its singular values, and none of its elements or vectors",
  forLink: (report) => ({ ...report, params: { ...report.params, dataset: undefined } }),
  summary,
  rules: RULES,
  describeInput: ({ file, random, rows, columns }) =>
    formatFacts(file, random && "A random matrix", formatShape(rows, columns)),
  present,
});
