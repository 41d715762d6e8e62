import { useMemo, type ReactNode } from "react";
import type { FunctionChange } from "../../../analysis/compare/functions";
import { largest } from "../../../analysis/statistics";
import { measureOf, wordsOfChange } from "../../../document/tables/comparison";
import { formatCount } from "../../../report/format";
import {
  changesInView,
  MOST_CHANGES,
  selectionOfChange,
} from "../../../session/comparison/changes";
import { Toolbar } from "../../kit/Toolbar";
import { useViewSetting } from "../../state/view";
import { SearchBox } from "../flame/SearchBox";
import { FunctionButton } from "../functions/FunctionButton";
import { LESS, MORE } from "./change-colours";
import styles from "./compare.module.css";
import type { ComparisonProps } from "./props";

/** From the middle, leftwards for a gain and rightwards for a loss. */
function Bar({ change, reach }: Pick<FunctionChange, "change"> & { reach: number }): ReactNode {
  if (!change) return null;
  const width = (50 * Math.abs(change)) / reach;
  const [background, left] = change < 0 ? [LESS[2], 50 - width] : [MORE[2], 50];
  return <i style={{ background, width: `${width}%`, marginLeft: `${left}%` }} />;
}

export function ChangesPanel({ changes, pair, differential }: ComparisonProps): ReactNode {
  const [search] = useViewSetting("search");
  const [select] = useViewSetting("select");
  const found = useMemo(
    () => (changes ? changesInView(changes, { search }) : []),
    [changes, search],
  );
  if (!changes) return null;
  const rows = found.slice(0, MOST_CHANGES);
  const words = rows.map((row) => wordsOfChange(row, changes.unit));
  const hasCalls = words.some(({ calls }) => calls);
  const reach = largest(rows.map(({ change }) => Math.abs(change ?? 0)));
  return (
    <>
      <Toolbar>
        <small>By change in {measureOf(changes)}</small>
        {!differential && <SearchBox />}
      </Toolbar>
      <table aria-label="Changes by function" className={styles.changes}>
        <thead>
          <tr>
            <th scope="col">Function</th>
            {[...pair, "Change"].map((heading, column) => (
              <th key={column} scope="col" title={heading} data-numeric>
                {heading}
              </th>
            ))}
            <td aria-hidden />
            {hasCalls && (
              <th scope="col" data-numeric>
                Calls
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, at) => (
            <tr key={at} data-lit={selectionOfChange(row) === select}>
              <th scope="row" title={row.name}>
                <FunctionButton frame={row}>{row.name}</FunctionButton>
              </th>
              {(["before", "after", "change"] as const).map((column) => (
                <td key={column} data-numeric data-missing={row[column] === null}>
                  {words[at][column]}
                </td>
              ))}
              <td aria-hidden>
                <Bar change={row.change} reach={reach} />
              </td>
              {hasCalls && <td data-numeric>{words[at].calls}</td>}
            </tr>
          ))}
        </tbody>
      </table>
      <small>
        {rows.length === 0 && `No listed function ${search ? "matches" : "changed"}. `}
        {found.length > rows.length &&
          `Search to find the other ${formatCount(found.length - rows.length)}. `}
        {rows.some(({ change }) => change === null) &&
          "A function that is not listed may still have run: that side's list may be cut."}
      </small>
    </>
  );
}
