import { useMemo, type ReactNode } from "react";
import { breakEven, describeBreakEven } from "../../report/break-even";
import { sizeCurves, sizesTable } from "../../report/gpu-tables";
import { Card } from "../../widgets/Card";
import { DataTable } from "../../widgets/DataTable";
import { Plot } from "../../widgets/Plot";
import { useTheme } from "../../widgets/theme";
import type { CardProps } from "../report/card-props";
import styles from "../report/report.module.css";
import { sizesFigure } from "./sizes-figure";

export default function SizesCard({ report, live, chosen }: CardProps): ReactNode {
  const theme = useTheme();
  const unit = report.sizes?.unit ?? "";
  const curves = useMemo(() => sizeCurves(report), [report]);
  const found = useMemo(() => breakEven(report), [report]);
  const figure = useMemo(
    () =>
      curves.length > 0 &&
      sizesFigure(curves, unit, found?.kind === "from" ? found.size : null, theme),
    [curves, unit, found, theme],
  );
  if (!figure) return null;
  const verdict = found && describeBreakEven(found, unit);
  return (
    <Card id="sizes" title="Size sweep" lit={chosen?.view === "sizes"}>
      {verdict && (
        <p>
          {verdict.title}. {verdict.evidence}
        </p>
      )}
      {!live && <Plot label="Time against size" figure={figure} height={300} />}
      <details className={styles.more}>
        <summary>The figures</summary>
        <DataTable table={sizesTable(report)} />
      </details>
    </Card>
  );
}
