import { useMemo, useState, type ReactNode } from "react";
import { placeOf } from "../../../analysis/library";
import { formatAmount, formatCount, formatPercent, plural } from "../../../report/format";
import type { Frame, Results } from "../../../report/schema";
import {
  FUNCTION_COLUMNS,
  functionsOf,
  keyOfTable,
  rowsInView,
} from "../../../session/view/functions";
import { Segmented } from "../../kit/Segmented";
import { ordersOf, SortHeading } from "../../kit/SortHeading";
import { Toolbar } from "../../kit/Toolbar";
import { useViewChoice, useViewSetting } from "../../state/view";
import { colourOf } from "../flame/colours";
import { ScopeControls } from "../flame/ScopeControls";
import { SearchBox } from "../flame/SearchBox";
import { useFlameView } from "../flame/useFlame";
import type { ResultsProps } from "../props";
import { FunctionButton, selectionOf } from "./FunctionButton";
import styles from "./functions.module.css";

const LABELS = { name: "Function", calls: "Calls", self: "Self", total: "Total" };
const COLUMNS = ["name", "calls", "self", "total"] as const;
const ORDERS = ordersOf(FUNCTION_COLUMNS);
const PAGE_ROWS = 30;

function Amount({
  value,
  whole,
  unit,
}: {
  value: number;
  whole: number;
  unit: Results["unit"];
}): ReactNode {
  const share = whole > 0 ? value / whole : 0;
  return (
    <td data-numeric className={styles.amount} style={{ backgroundSize: `${100 * share}% 70%` }}>
      {formatAmount(value, unit)} <small>{formatPercent(share)}</small>
    </td>
  );
}

/** Whether a link's own list has the rows that its sender saw, and more. */
function goesOnFrom(seen: readonly Frame[], own: readonly Frame[]): boolean {
  return (
    own.length > seen.length && seen.every((row, at) => selectionOf(row) === selectionOf(own[at]))
  );
}

export function FunctionsPanel({ results, source }: ResultsProps): ReactNode {
  const scope = useFlameView();
  const [order, setOrder] = useViewChoice("sort", ORDERS);
  const [whose, setWhose] = useViewChoice("functions", ["all", "own"]);
  const [sort] = useViewSetting("sort");
  const [search] = useViewSetting("search");
  const [filter] = useViewSetting("functions");
  const [select] = useViewSetting("select");
  const [limit, setLimit] = useState(PAGE_ROWS);
  const functions = useMemo(() => functionsOf(source, scope), [source, scope]);
  const { rows, whole, unlisted, isRough } = useMemo(() => {
    const view = { ...scope, sort, search, functions: filter };
    const kept = results.onScreen?.functions;
    const own = rowsInView(functions, view);
    return kept?.key === keyOfTable(view) && (functions.isRough || !goesOnFrom(kept.rows, own))
      ? { ...kept, unlisted: kept.count - kept.rows.length, isRough: false }
      : { ...functions, rows: own };
  }, [functions, results, scope, sort, search, filter]);
  const isProfile = source.study.listedFunctions !== undefined;
  const { unit } = results;

  return (
    <div className={styles.functions}>
      <Toolbar>
        <ScopeControls source={source} />
        {isProfile && (
          <Segmented
            label="Whose functions"
            options={{ all: "All", own: "Yours" }}
            value={whose}
            onChange={setWhose}
          />
        )}
        <SearchBox />
      </Toolbar>
      {isRough && (
        <p>
          <small>
            Narrow frames were left out: a total may be too low, and a self time too high.
          </small>
        </p>
      )}
      <table aria-label="Functions">
        <thead>
          <tr>
            {COLUMNS.map((column) => (
              <SortHeading
                key={column}
                column={column}
                numeric={column !== "name"}
                largestFirst={column !== "name"}
                order={order}
                onOrder={setOrder}
              >
                {LABELS[column]}
              </SortHeading>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, limit).map((row, index) => (
            <tr key={index} data-lit={selectionOf(row) === select}>
              <th scope="row">
                <i style={{ background: colourOf(row.name) }} />
                <FunctionButton frame={row}>{row.name}</FunctionButton>{" "}
                <small title={row.file}>{placeOf(row)}</small>
              </th>
              <td data-numeric>{row.calls ? formatCount(row.calls) : ""}</td>
              <Amount value={row.self} whole={whole} unit={unit} />
              <Amount value={row.total} whole={whole} unit={unit} />
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > limit ? (
        <button type="button" onClick={() => setLimit(4 * limit)}>
          Show more of the {formatCount(rows.length)}
        </button>
      ) : (
        unlisted > 0 && (
          <small>This Report or link left out {plural(unlisted, "other function")}.</small>
        )
      )}
    </div>
  );
}
