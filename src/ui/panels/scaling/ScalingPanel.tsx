import { useMemo, type ReactNode } from "react";
import { scalingCurves, type Curve } from "../../../analysis/scaling";
import { scalingTable } from "../../../document/tables/timings";
import { digest, formatSelection, parseSelection } from "../../../session/view/selection";
import { formatStretch } from "../../../session/view/view";
import { DataTable } from "../../kit/DataTable";
import { Plot } from "../../kit/Plot";
import { useTheme } from "../../kit/theme";
import { Toolbar } from "../../kit/Toolbar";
import { useView, useViewChoice } from "../../state/view";
import styles from "../panels.module.css";
import type { ResultsProps } from "../props";
import { hasFit, LEGEND_SYMBOLS, scalingFigures } from "./scaling-figures";

const SCALES = { "speed-up": "Speed-up", time: "Time", efficiency: "Efficiency", table: "Table" };

interface Props {
  curves: Curve[];
  cores: number;
  /** The variant to bring forward. */
  lit?: string;
  /** The curves that time whyslow's own code. */
  demonstrations?: readonly string[];
  /** The variant on whose curve the cores to ask for are marked. */
  advised?: string;
  onPick?(variant: string, workers: number): void;
}

export function ScalingChart({
  curves,
  cores,
  lit,
  demonstrations,
  advised,
  onPick,
}: Props): ReactNode {
  const theme = useTheme();
  const [scale, setScale] = useViewChoice("scale", ["speed-up", "time", "efficiency", "table"]);
  const select = useView((view) => (view.select?.startsWith("run") ? view.select : ""));
  const runs = useMemo(
    () =>
      curves.flatMap(({ variant, points }) => points.map(({ workers }) => ({ variant, workers }))),
    [curves],
  );
  const selected = useMemo(() => {
    const run = parseSelection(select);
    return runs.find(
      ({ variant, workers }) =>
        run?.kind === "run" && run.key === digest(variant) && run.workers === workers,
    );
  }, [runs, select]);
  const figures = useMemo(
    () => scalingFigures(curves, { theme, cores, lit, selected, advised }),
    [curves, theme, cores, lit, selected, advised],
  );
  const controls = (
    <Toolbar>
      <select
        aria-label="Scaling as"
        value={scale}
        onChange={({ target }) => setScale(target.value as typeof scale)}
      >
        {Object.entries(SCALES).map(([value, name]) => (
          <option key={value} value={value}>
            {name}
          </option>
        ))}
      </select>
    </Toolbar>
  );
  if (scale === "table")
    return (
      <div className={styles.scrolling}>
        {controls}
        <DataTable
          table={scalingTable(curves)}
          isLit={(row) => (selected ? runs[row] === selected : runs[row].variant === lit)}
          onPick={onPick && ((row) => onPick(runs[row].variant, runs[row].workers))}
        />
      </div>
    );
  return (
    <>
      {controls}
      <Plot
        label={SCALES[scale]}
        figure={figures[scale]}
        onPick={(workers, _, variant) => onPick?.(String(variant), workers)}
      />
      <ul className={styles.legend}>
        {curves.map(({ variant, label }, index) => (
          <li key={index}>
            <span style={{ color: theme.series[index % theme.series.length] }} aria-hidden>
              {LEGEND_SYMBOLS[index % LEGEND_SYMBOLS.length]}
            </span>{" "}
            {label} {demonstrations?.includes(variant) && <small>(demo)</small>}
          </li>
        ))}
        {scale !== "time" && (
          <li>
            <small>
              Dashed: ideal.
              {scale === "speed-up" && curves.some(hasFit) && " Dotted: Amdahl's law."}
            </small>
          </li>
        )}
      </ul>
    </>
  );
}

export function ScalingPanel({ results, source: { study }, chosen }: ResultsProps): ReactNode {
  const { scaling, variants, machine } = results;
  const curves = useMemo(
    () => scalingCurves({ scaling, variants, machine }),
    [scaling, variants, machine],
  );
  const ours = curves
    .map(({ variant }) => variant)
    .filter((id) => study.aboutVariant(id, results) !== "yours");
  // Over the user's own data, advice from a curve of whyslow's code would pass for a diagnosis.
  const advised = curves.find(({ variant }) => results.sample || !ours.includes(variant));
  const hasAdvice = results.findings.some(({ rule }) => rule === "cores-to-request");

  /** The timeline moves to that run's workers, and the flame graph shows what they did. */
  function pick(variant: string, workers: number): void {
    const { during } =
      scaling.find((point) => point.variant === variant && point.workers === workers) ?? {};
    useView.setState({ select: formatSelection({ kind: "run", key: digest(variant), workers }) });
    if (!during || results.lanes.length === 0) return;
    const margin = (during[1] - during[0]) / 10;
    const times = formatStretch([Math.max(0, during[0] - margin), during[1] + margin]);
    useView.setState({ range: formatStretch(during), times, part: "" });
  }

  return (
    <ScalingChart
      curves={curves}
      cores={machine.cores}
      lit={chosen?.view === "scaling" ? chosen.variant : undefined}
      demonstrations={results.sample ? undefined : ours}
      advised={hasAdvice ? advised?.variant : undefined}
      onPick={pick}
    />
  );
}
