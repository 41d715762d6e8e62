import { useMemo, type ReactNode } from "react";
import { labelOf, placeOf } from "../../../analysis/library";
import { scalingCurves } from "../../../analysis/scaling";
import { formatSpeedUp } from "../../../analysis/variants";
import {
  formatAmount,
  formatCount,
  formatPercent,
  formatSeconds,
  plural,
} from "../../../report/format";
import type { Results, Selected } from "../../../report/schema";
import { selectedIn } from "../../../session/view/figures";
import { isAt, linesOf, selectedLine, type Place } from "../../../session/view/lines";
import { digest, parseSelection } from "../../../session/view/selection";
import type { Source } from "../../../session/view/source";
import { Toolbar } from "../../kit/Toolbar";
import { useView } from "../../state/view";
import { useFlameView } from "../flame/useFlame";
import { FunctionButton } from "../functions/FunctionButton";
import type { ResultsProps } from "../props";
import styles from "./selection.module.css";

function Figures({ figures }: { figures: Record<string, string | false | undefined> }): ReactNode {
  return (
    <dl className={styles.figures}>
      {Object.entries(figures).map(
        ([name, value]) =>
          value && (
            <div key={name}>
              <dt>{name}</dt> <dd>{value}</dd>{" "}
            </div>
          ),
      )}
    </dl>
  );
}

function Neighbours({
  title,
  rows,
  unit,
}: {
  title: string;
  rows: Selected["callers"];
  unit: Results["unit"];
}): ReactNode {
  if (!rows?.length) return null;
  return (
    <table aria-label={title} className={styles.neighbours}>
      <thead>
        <tr>
          <th scope="col">{title}</th>
          <th scope="col" data-numeric>
            Calls
          </th>
          <th scope="col" data-numeric>
            Total
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <tr key={index}>
            <th scope="row">
              <FunctionButton frame={row}>{labelOf(row)}</FunctionButton>
            </th>
            <td data-numeric>{row.calls ? formatCount(row.calls) : ""}</td>
            <td data-numeric>{formatAmount(row.total, unit)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function OfFrame({
  selected,
  unit,
  wall,
  isStack,
  isEstimated,
}: {
  selected: Selected;
  unit: Results["unit"];
  wall?: number;
  isStack: boolean;
  isEstimated: boolean;
}): ReactNode {
  const { name, within, total, self, calls, whole, isRough, callers, callees } = selected;
  return (
    <>
      <div aria-live="polite">
        <strong>{name}</strong>{" "}
        <small>{[placeOf(selected), within && `in ${within}`].filter(Boolean).join(" ")}</small>
        <Figures
          figures={{
            total: `${formatAmount(total, unit)} (${formatPercent(total / (whole || 1))})`,
            "of wall time":
              wall !== undefined &&
              Math.abs(wall / whole - 1) > 0.01 &&
              formatPercent(total / wall),
            [isRough ? "self, at most" : "self"]: formatAmount(self, unit),
            calls: Boolean(calls) && formatCount(calls ?? 0),
          }}
        />
      </div>
      {isRough && <small>Narrow frames were left out, so calls among them are not counted.</small>}
      {isEstimated && <small>Estimated, since the file does not record whole stacks.</small>}
      {isStack && Boolean(callers?.length || callees?.length) && (
        <small>The function, in all its stacks:</small>
      )}
      <Neighbours title="Callers" rows={callers} unit={unit} />
      <Neighbours title="Callees" rows={callees} unit={unit} />
    </>
  );
}

function OfRun({
  results,
  curveKey,
  workers,
}: {
  results: Results;
  curveKey: string;
  workers: number;
}): ReactNode {
  const curve = scalingCurves(results).find(({ variant }) => digest(variant) === curveKey);
  const point = curve?.points.find((each) => each.workers === workers);
  if (!curve || !point) return <small>That run is not in this Report.</small>;
  const { seconds, speedUp, efficiency, busy, differs } = point;
  return (
    <div aria-live="polite">
      <strong>{curve.label}</strong> <small>on {plural(workers, curve.unit)}</small>
      <Figures
        figures={{
          time: formatSeconds(seconds.value),
          "speed-up": differs ? "wrong answer" : formatSpeedUp(speedUp),
          efficiency: differs ? undefined : formatPercent(efficiency.value),
          "at work": busy && `${busy.workers} of ${workers}`,
          "busy in all": busy && formatSeconds(busy.total),
          busiest: busy && formatSeconds(busy.most),
        }}
      />
    </div>
  );
}

function OfLine({ source, place }: { source: Source; place: Place }): ReactNode {
  const { rows, whole } = linesOf(source);
  const seconds = rows.find((row) => isAt(row, place))?.seconds;
  return (
    <p className={styles.line}>
      <strong>{placeOf({ name: "", ...place })}</strong>{" "}
      {seconds
        ? `${formatAmount(seconds, source.results.unit)} (${formatPercent(seconds / (whole || 1))})`
        : "has no time of its own here"}
    </p>
  );
}

/** The one place for the figures of whatever is selected. */
export function SelectionPanel({ results, source }: ResultsProps): ReactNode {
  const select = useView((view) => view.select);
  const view = useFlameView();
  const selection = parseSelection(select);
  const selected = useMemo(() => selectedIn(source, { ...view, select }), [source, view, select]);
  if (!selection) return <small>Click a function or a point in a chart to see its figures.</small>;
  const listed = results.answer && source.study.listedFunctions?.(results.answer);
  const line = selectedLine(source, select);
  return (
    <div className={styles.selection}>
      <Toolbar>
        <button type="button" onClick={() => useView.setState({ select: "" })}>
          Clear
        </button>
      </Toolbar>
      {line && <OfLine source={source} place={line} />}
      {selection.kind === "run" ? (
        <OfRun results={results} curveKey={selection.key} workers={selection.workers} />
      ) : selected ? (
        <OfFrame
          selected={selected}
          unit={results.unit}
          wall={view.range ? undefined : listed?.wall}
          isStack={selection.kind === "stack"}
          isEstimated={selection.kind === "stack" && Boolean(results.estimated)}
        />
      ) : (
        !line && <small>What was selected is not in this view.</small>
      )}
    </div>
  );
}
