import type { Section, Table } from "../../document/model";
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
  const accuracy: Table = {
    caption: "Each variant's error",
    columns: [
      { label: "Variant" },
      { label: "Error", numeric: true },
      { label: "Allowed", numeric: true },
    ],
    rows: checks.map(({ label, error, allowed }) => [
      label,
      formatError(error),
      formatError(allowed),
    ]),
  };
  const width = corner[0]?.length ?? 0;
  const first: Table = {
    caption: "Its first rows and columns",
    columns: [
      { label: "Row" },
      ...Array.from({ length: width }, (_, column) => ({ label: String(column), numeric: true })),
    ],
    rows: corner.map((values, row) => [String(row), ...values.slice(0, width).map(formatValue)]),
  };
  const withNorm = norm === undefined ? "" : `, with a Frobenius norm of ${formatValue(norm)}`;
  return {
    lead: [`The product is ${formatShape(...shape)}${withNorm}.`],
    tables: width > 0 ? [first, accuracy] : [accuracy],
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
