import { useMemo, type ReactNode } from "react";
import type { ReportComparison } from "../../../analysis/compare/compare";
import { judgementsOf } from "../../../analysis/compare/workloads";
import { comparisonAsCsv, comparisonAsMarkdown } from "../../../document/comparison";
import { workloadTable } from "../../../document/tables/comparison";
import { Toolbar } from "../../kit/Toolbar";
import { CopyButton } from "../../kit/CopyButton";
import { DataTable } from "../../kit/DataTable";
import { Plot } from "../../kit/Plot";
import { useTheme } from "../../kit/theme";
import styles from "./compare.module.css";
import { ratiosFigure, ratiosHeight } from "./ratios-figure";

export function WorkloadsPanel({ comparison }: { comparison: ReportComparison }): ReactNode {
  const theme = useTheme();
  const figure = useMemo(() => ratiosFigure(comparison, theme), [comparison, theme]);
  const controls = (
    <>
      <CopyButton text={comparisonAsMarkdown(comparison)} label="Copy as Markdown" />
      <CopyButton text={comparisonAsCsv(comparison)} label="Copy as CSV" />
    </>
  );
  return (
    <>
      <Toolbar>{controls}</Toolbar>
      <DataTable table={workloadTable(comparison)} />
      {judgementsOf(comparison).length > 1 && (
        <div className={styles.chart}>
          <Plot label="Speed-up by workload" figure={figure} height={ratiosHeight(comparison)} />
        </div>
      )}
    </>
  );
}
