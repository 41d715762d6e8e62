import { formatFlops } from "../../analysis/roofline";
import type { Section } from "../../document/model";
import { numeric, tableOf, text } from "../../document/table";
import { formatCount, formatPercent } from "../../report/format";
import { defineStudy } from "../study";
import { schemas, type Shapes, type Workload } from "./schemas";
import { isTraining, WORKLOADS } from "./workloads";
import { RULES } from "./rules";
import { summary } from "./summary";
import type { Tasks } from "./tasks";

function formatRate({ id, rate }: Workload): string {
  if (rate === undefined) return "";
  return isTraining(id) ? `${formatCount(rate)} examples/s` : formatFlops(rate);
}

function present({ workloads }: Parts["answer"]): Section {
  return {
    lead: [],
    tables: [
      tableOf("On one core", workloads, [
        text("Workload", ({ id }) => WORKLOADS[id].job),
        numeric("Rate", formatRate),
        numeric("Spread", ({ spread }) =>
          spread === undefined ? "" : `± ${formatPercent(spread)}`,
        ),
        numeric("In matrix products", ({ matrixShare: share }) =>
          share === undefined ? "" : formatPercent(share),
        ),
        numeric("Last loss", ({ loss }) => loss?.toFixed(4) ?? ""),
      ]),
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
  summary,
  rules: RULES,
  describeInput: ({ kernels }) => `Four workloads on one core · ${kernels} kernels`,
  present,
});
