import { useMemo, type ReactNode } from "react";
import { compareVariants, type Comparison } from "../../../analysis/variants";
import { comparisonTable } from "../../../document/tables/timings";
import type { Finding } from "../../../report/schema";
import { DataTable } from "../../kit/DataTable";
import { Plot } from "../../kit/Plot";
import { Notes } from "../../kit/SectionView";
import { useTheme } from "../../kit/theme";
import styles from "../panels.module.css";
import type { ResultsProps } from "../props";
import { variantsFigure } from "./variants-figure";

function Job({ comparison, lit }: { comparison: Comparison; lit?: Finding }): ReactNode {
  const theme = useTheme();
  const figure = useMemo(() => variantsFigure(comparison, theme), [comparison, theme]);
  const { job, rows } = comparison;
  return (
    <div className={styles.beside}>
      <DataTable
        table={comparisonTable(comparison)}
        isLit={(row) => rows[row].variant.id === lit?.variant}
        titleOf={(row) => rows[row].variant.description}
      />
      <Plot label={`Time: ${job}`} figure={figure} height={52 + 29 * rows.length} />
    </div>
  );
}

export function VariantsPanel({ results: { variants }, chosen }: ResultsProps): ReactNode {
  const lit = chosen?.view === "variants" ? chosen : undefined;
  const comparisons = useMemo(() => compareVariants(variants), [variants]);
  const described = variants.filter(({ description }) => description !== "");
  return (
    <>
      {comparisons.map((comparison) => (
        <Job key={comparison.job} comparison={comparison} lit={lit} />
      ))}
      {described.length > 0 && (
        <details className={styles.more}>
          <summary>What each variant does</summary>
          <Notes notes={described.map(({ label, description }) => `${label}: ${description}`)} />
        </details>
      )}
    </>
  );
}
