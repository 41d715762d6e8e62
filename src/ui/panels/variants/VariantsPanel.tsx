import { useMemo, type ReactNode } from "react";
import { compareVariants, type Comparison } from "../../../analysis/variants";
import { comparisonTable } from "../../../document/tables/timings";
import { DataTable } from "../../kit/DataTable";
import { Plot } from "../../kit/Plot";
import { Notes } from "../../kit/SectionView";
import { useTheme } from "../../kit/theme";
import styles from "../panels.module.css";
import type { ResultsProps } from "../props";
import { useVariantRows } from "./useVariantRows";
import { variantsFigure } from "./variants-figure";

function Job({ comparison, ...props }: ResultsProps & { comparison: Comparison }): ReactNode {
  const theme = useTheme();
  const figure = useMemo(() => variantsFigure(comparison, theme), [comparison, theme]);
  const { job, rows } = comparison;
  const linked = useVariantRows(
    "variants",
    rows.map(({ variant }) => variant),
    props,
  );
  return (
    <div className={styles.beside}>
      <DataTable table={comparisonTable(comparison)} {...linked} />
      <Plot label={`Time: ${job}`} figure={figure} height={62 + 24 * rows.length} />
    </div>
  );
}

export function VariantsPanel(props: ResultsProps): ReactNode {
  const { variants } = props.results;
  const comparisons = useMemo(() => compareVariants(variants), [variants]);
  const described = variants.filter(({ description }) => description !== "");
  return (
    <>
      {comparisons.map((comparison) => (
        <Job key={comparison.job} {...props} comparison={comparison} />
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
