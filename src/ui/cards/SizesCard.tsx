import { useMemo, type ReactNode } from "react";
import { breakEven, describeBreakEven } from "../../report/break-even";
import { formatCount, formatSeconds } from "../../report/format";
import type { Table } from "../../report/table";
import { Card } from "../../widgets/Card";
import { DataTable } from "../../widgets/DataTable";
import { Plot } from "../../widgets/Plot";
import { useTheme } from "../../widgets/theme";
import type { CardProps } from "../report/card-props";
import styles from "../report/report.module.css";
import { sizeCurves, sizesFigure, type SizeCurve } from "./sizes-figure";

function sizesTable(curves: readonly SizeCurve[], unit: string): Table {
  const sizes = [
    ...new Set(curves.flatMap(({ points }) => points.map(({ size }) => size))),
  ].toSorted((a, b) => a - b);
  return {
    caption: `Median time by size (${unit})`,
    columns: [
      { label: "Variant" },
      ...sizes.map((size) => ({ label: formatCount(size), numeric: true })),
    ],
    rows: curves.map(({ label, points }) => [
      label,
      ...sizes.map((size) => {
        const point = points.find((each) => each.size === size);
        return point ? formatSeconds(point.seconds.value) : "not run";
      }),
    ]),
  };
}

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
        <DataTable table={sizesTable(curves, unit)} />
      </details>
    </Card>
  );
}
