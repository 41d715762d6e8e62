import { useMemo, type ReactNode } from "react";
import type { ReportComparison } from "../../report/compare/compare";
import { toCsv, toMarkdown } from "../../report/compare/export";
import { workloadTable } from "../../report/compare/tables";
import { methodNotes } from "../../report/compare/words";
import { judgementsOf } from "../../report/compare/workloads";
import { Card } from "../../widgets/Card";
import { CopyButton } from "../../widgets/CopyButton";
import { DataTable } from "../../widgets/DataTable";
import { Plot } from "../../widgets/Plot";
import { Notes } from "../../widgets/SectionView";
import { useTheme } from "../../widgets/theme";
import styles from "./compare.module.css";
import { ratiosFigure, ratiosHeight } from "./ratios-figure";

interface Props {
  comparison: ReportComparison;
  title: string;
  lit?: boolean;
}

export function WorkloadsCard({ comparison, title, lit }: Props): ReactNode {
  const theme = useTheme();
  const figure = useMemo(() => ratiosFigure(comparison, theme), [comparison, theme]);
  const controls = (
    <>
      <CopyButton text={toMarkdown(comparison)} label="Copy as Markdown" />
      <CopyButton text={toCsv(comparison)} label="Copy as CSV" />
    </>
  );
  return (
    <Card id="workloads" title={title} controls={controls} lit={lit}>
      <DataTable table={workloadTable(comparison)} />
      {judgementsOf(comparison).length > 1 && (
        <div className={styles.chart}>
          <Plot label="Speed-up by workload" figure={figure} height={ratiosHeight(comparison)} />
        </div>
      )}
      <Notes notes={methodNotes(comparison)} />
    </Card>
  );
}
