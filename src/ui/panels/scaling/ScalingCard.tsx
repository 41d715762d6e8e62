import { useMemo, type ReactNode } from "react";
import { scalingCurves, type Curve } from "../../../analysis/scaling";
import { scalingTable } from "../../../document/tables/timings";
import type { Finding, Results } from "../../../report/schema";
import { Card } from "../../kit/Card";
import { DataTable } from "../../kit/DataTable";
import { Plot } from "../../kit/Plot";
import { useTheme } from "../../kit/theme";
import styles from "../panels.module.css";
import { hasFit, LEGEND_SYMBOLS, scalingFigures } from "./scaling-figures";

export function ScalingCharts({
  curves,
  cores,
  lit,
}: {
  curves: Curve[];
  cores: number;
  lit?: string;
}): ReactNode {
  const theme = useTheme();
  const figures = useMemo(
    () => scalingFigures(curves, { theme, cores, lit }),
    [curves, theme, cores, lit],
  );
  return (
    <>
      <div className={styles.charts}>
        {Object.entries(figures).map(([label, figure]) => (
          <Plot key={label} label={label} figure={figure} height={250} />
        ))}
      </div>
      <ul className={styles.legend}>
        {curves.map(({ label }, index) => (
          <li key={index}>
            <span style={{ color: theme.series[index % theme.series.length] }} aria-hidden>
              {LEGEND_SYMBOLS[index % LEGEND_SYMBOLS.length]}
            </span>{" "}
            {label}
          </li>
        ))}
        <li>
          <small>Dashed: ideal.{curves.some(hasFit) && " Dotted: Amdahl's law, fitted."}</small>
        </li>
      </ul>
    </>
  );
}

export function ScalingFigures({ curves, lit }: { curves: Curve[]; lit?: string }): ReactNode {
  const variantOfRow = curves.flatMap(({ variant, points }) => points.map(() => variant));
  return (
    <details className={styles.more} open={variantOfRow.length <= 12}>
      <summary>The figures</summary>
      <DataTable table={scalingTable(curves)} isLit={(row) => variantOfRow[row] === lit} />
    </details>
  );
}

export function ScalingCard({
  results,
  live,
  lit,
}: {
  results: Results;
  live: boolean;
  lit?: Finding;
}): ReactNode {
  const curves = useMemo(() => scalingCurves(results), [results]);
  if (curves.every(({ points }) => points.length < 2)) return null;
  return (
    <Card id="scaling" title="Core scaling" lit={lit !== undefined}>
      {!live && <ScalingCharts curves={curves} cores={results.machine.cores} lit={lit?.variant} />}
      <ScalingFigures curves={curves} lit={lit?.variant} />
    </Card>
  );
}
