import { useMemo, type ReactNode } from "react";
import { breakEven, describeBreakEven } from "../../../analysis/break-even";
import { sizeCurves, sizesTable } from "../../../document/tables/gpu";
import { DataTable } from "../../kit/DataTable";
import { Plot } from "../../kit/Plot";
import { Notes } from "../../kit/SectionView";
import { useTheme } from "../../kit/theme";
import { Legend } from "../Legend";
import styles from "../panels.module.css";
import type { ResultsProps } from "../props";
import { sizesFigure } from "./sizes-figure";

const DASHES = "Dashed lines ran on the GPU, and include their copies.";

export function SizesPanel({ results }: ResultsProps): ReactNode {
  const theme = useTheme();
  const unit = results.sizes?.unit ?? "";
  const curves = useMemo(() => sizeCurves(results), [results]);
  const found = useMemo(() => breakEven(results), [results]);
  const figure = useMemo(
    () =>
      curves.length > 0 &&
      sizesFigure(curves, unit, found?.kind === "from" ? found.size : null, theme),
    [curves, unit, found, theme],
  );
  if (!figure) return null;
  const verdict = found && describeBreakEven(found, unit);
  return (
    <>
      <Plot label="Time against size" figure={figure} height={215} />
      <Legend labels={curves.map(({ label }) => label)} />

      <Notes notes={verdict ? [`${verdict.title}. ${verdict.evidence}`, DASHES] : []} />
      <details className={styles.more}>
        <summary>The figures</summary>
        <DataTable table={sizesTable(results)} />
      </details>
    </>
  );
}
