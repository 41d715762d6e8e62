import type { Section } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import { formatError } from "../../document/tables/placement";
import { formatShape } from "../../domains/linalg/describe";
import { formatFacts, formatValue } from "../../report/format";
import { defineStudy } from "../study";
import { RULES } from "./rules";
import { schemas, type Shapes } from "./schemas";
import type { Tasks } from "./tasks";

function describeInput({ form, m, k, n, dtype, operands = [] }: Parts["input"]): string {
  const what = { random: "Random matrices", "A B": "", AᵀA: "AᵀA", AAᵀ: "AAᵀ" }[form];
  const shapes = `${formatShape(m, k)} times ${formatShape(k, n)}`;
  return formatFacts(operands.join(" times "), what, shapes, dtype);
}

function present({ shape, checks, norm, corner = [], notes = [] }: Parts["answer"]): Section {
  const accuracy = tableOf("Each variant's error", checks, [
    text("Variant", ({ label }) => label),
    numeric("Error", ({ error }) => formatError(error)),
    numeric("Allowed", ({ allowed }) => formatError(allowed)),
  ]);
  const [top = []] = corner;
  const first = tableOf("Its first rows and columns", corner, [
    text("Row", (_, row) => String(row)),
    ...top.map((_, column) =>
      numeric(String(column), (values: typeof top) => formatValue(values[column] ?? null)),
    ),
  ]);
  const withNorm = norm === undefined ? "" : `, with a Frobenius norm of ${formatValue(norm)}`;
  return {
    lead: [`The product is ${formatShape(...shape)}${withNorm}.`],
    tables: top.length > 0 ? [first, accuracy] : [accuracy],
    notes: [
      ...notes,
      "The error is that of C x against A (B x), computed in float64 for a random x, relative to the norms of A's row and of B.",
    ],
  };
}

export type Parts = Shapes & { tasks: Tasks };

export const study = defineStudy<Parts>({
  id: "matmul",
  scope: "whyslow ran its own kernels on these matrices. It did not run your program, or any BLAS.",
  ...schemas,
  linkHolds: "the shapes of the matrices, and none of their values",
  forLink: (report) => ({ ...report, params: { ...report.params, dataset: undefined } }),
  rules: RULES,
  describeInput,
  present,
});
