import { useMemo, type ReactNode } from "react";
import { compareVariants, type Comparison } from "../../../analysis/variants";
import { comparisonTable } from "../../../document/tables/timings";
import type { Finding, Variant } from "../../../report/schema";
import { Card } from "../../kit/Card";
import { DataTable } from "../../kit/DataTable";
import { Plot } from "../../kit/Plot";
import { Notes } from "../../kit/SectionView";
import { useTheme } from "../../kit/theme";
import styles from "../panels.module.css";
import { variantsFigure } from "./variants-figure";

interface Props {
  live: boolean;
  lit?: Finding;
}

function Job({ comparison, live, lit }: Props & { comparison: Comparison }): ReactNode {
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
      {!live && <Plot label={`Time: ${job}`} figure={figure} height={52 + 29 * rows.length} />}
    </div>
  );
}

export function VariantsCard({
  variants,
  live,
  lit,
}: Props & { variants: readonly Variant[] }): ReactNode {
  const comparisons = useMemo(() => compareVariants(variants), [variants]);
  const described = variants.filter(({ description }) => description !== "");
  return (
    <Card id="variants" title="Variants" lit={lit !== undefined}>
      {comparisons.map((comparison) => (
        <Job key={comparison.job} comparison={comparison} live={live} lit={lit} />
      ))}
      {described.length > 0 && (
        <details className={styles.more}>
          <summary>What each variant does</summary>
          <Notes notes={described.map(({ label, description }) => `${label}: ${description}`)} />
        </details>
      )}
    </Card>
  );
}
