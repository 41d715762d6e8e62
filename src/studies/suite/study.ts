import { formatFlops } from "../../analysis/roofline";
import type { Section } from "../../document/model";
import { formatCount, formatPercent } from "../../report/format";
import { defineStudy } from "../study";
import { schemas, type Shapes } from "./schemas";
import { isTraining, WORKLOADS } from "./workloads";
import { RULES } from "./rules";
import type { Tasks } from "./tasks";

function present({ workloads }: Parts["answer"]): Section {
  return {
    lead: [],
    tables: [
      {
        caption: "On one core",
        columns: [
          { label: "Workload" },
          ...["Rate", "Spread", "In matrix products", "Last loss"].map((label) => ({
            label,
            numeric: true,
          })),
        ],
        rows: workloads.map(({ id, rate, spread, matrixShare, loss }) => [
          WORKLOADS[id].job,
          rate === undefined
            ? ""
            : isTraining(id)
              ? `${formatCount(rate)} examples/s`
              : formatFlops(rate),
          spread === undefined ? "" : `± ${formatPercent(spread)}`,
          matrixShare === undefined ? "" : formatPercent(matrixShare),
          loss?.toFixed(4) ?? "",
        ]),
      },
    ],
    notes: [
      "The spread is the median distance of a sample from the median. The data and first weights are seeded, so every machine should reach the same losses.",
    ],
  };
}

export type Parts = Shapes & { tasks: Tasks };

export const study = defineStudy<Parts>({
  id: "suite",
  scope:
    "whyslow ran its own four workloads. They compare machines, browsers and its own kernels, never BLAS builds.",
  ...schemas,
  linkHolds: "the rates of four built-in workloads, and no data of yours",
  rules: RULES,
  describeInput: ({ kernels }) => `Four workloads on one core · ${kernels} kernels`,
  present,
});
