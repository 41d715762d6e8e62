import { useMemo, type ReactNode } from "react";
import { functionChanges, isProfile } from "../../../analysis/compare/functions";
import { functionTable } from "../../../document/tables/comparison";
import type { Report } from "../../../report/schema";
import { Toolbar } from "../../kit/Toolbar";
import { DataTable } from "../../kit/DataTable";
import { Segmented } from "../../kit/Segmented";
import { useView, useViewChoice } from "../../state/view";
import styles from "./compare.module.css";
import { DifferentialFlame } from "./DifferentialFlame";

/** The zoom and the selection mean nothing in another tree. */
function redraw(change: () => void): void {
  useView.setState({ part: "", select: "" });
  change();
}

/** Where in the code the baseline and one other Report differ. */
export function ChangesCard({ reports, sides }: { reports: Report[]; sides: string[] }): ReactNode {
  const others = Object.keys(reports).slice(1);
  const [other, setOther] = useViewChoice("other", others);
  const [widths, setWidths] = useViewChoice("widths", ["after", "before"] as const);
  const [before, after] = [reports[0], reports[Number(other)]];
  const [first, second] = [sides[0], sides[Number(other)]];
  const table = useMemo(
    () =>
      [before, after].every(isProfile)
        ? functionTable(functionChanges(before, after), [first, second])
        : null,
    [before, after, first, second],
  );
  const hasTrees = [before, after].every(({ tree }) => tree.frame.length > 0);
  if (!hasTrees && !table && others.length === 1) return null;
  if (reports.every((report) => report.tree.frame.length === 0 && !isProfile(report))) return null;

  const controls = (
    <>
      {others.length > 1 && (
        <select
          aria-label="Compared with the baseline"
          value={other}
          onChange={({ target }) => redraw(() => setOther(target.value))}
        >
          {others.map((index) => (
            <option key={index} value={index}>
              {sides[Number(index)]}
            </option>
          ))}
        </select>
      )}
      {hasTrees && (
        <>
          <small>Widths from</small>
          <Segmented
            label="Widths from"
            options={{ before: first, after: second }}
            value={widths}
            onChange={(next) => redraw(() => setWidths(next))}
          />
        </>
      )}
    </>
  );
  return (
    <>
      <Toolbar>{controls}</Toolbar>
      {hasTrees ? (
        <DifferentialFlame before={before} after={after} widths={widths} />
      ) : (
        <small>A flame graph needs call stacks on both sides.</small>
      )}
      {table && table.rows.length > 0 && (
        <div className={styles.chart}>
          <DataTable table={table} />
        </div>
      )}
    </>
  );
}
