import { useMemo, useState, type ReactNode } from "react";
import { allRows, functionTotals, type FunctionTotals } from "../../../analysis/call-tree";
import { busyTime } from "../../../analysis/timeline";
import { formatCount, formatPercent } from "../../../report/format";
import type { CallTree } from "../../../report/schema";
import { ordersOf, SortHeading } from "../../kit/SortHeading";
import { useViewChoice } from "../../state/view";
import { FunctionButton } from "./CallGraph";
import type { Paint } from "./draw";
import styles from "./flame.module.css";

const COLUMNS = { name: "Function", calls: "Calls", self: "Self", total: "Total" };
type Column = keyof typeof COLUMNS;

const ORDERS = ordersOf(["self", "total", "calls", "name"]);
const PAGE_ROWS = 40;

function Amount({
  value,
  whole,
  paint,
}: {
  value: number;
  whole: number;
  paint: Paint;
}): ReactNode {
  const share = whole > 0 ? value / whole : 0;
  return (
    <td data-numeric className={styles.amount} style={{ backgroundSize: `${100 * share}% 70%` }}>
      {paint.formatAmount(value)} <small>{formatPercent(share)}</small>
    </td>
  );
}

interface Props {
  tree: CallTree;
  paint: Paint;
  onFocus(frame: number): void;
}

export function FunctionTable({ tree, paint, onFocus }: Props): ReactNode {
  const [order, setOrder] = useViewChoice("sort", ORDERS);
  const [limit, setLimit] = useState(PAGE_ROWS);
  const [column, reversed] = order.split("-") as [Column, string?];
  const totals = useMemo(() => functionTotals(allRows(tree)), [tree]);
  const whole = useMemo(() => busyTime(tree), [tree]);

  const compare = (a: FunctionTotals, b: FunctionTotals): number =>
    column === "name"
      ? paint.names[a.frame].localeCompare(paint.names[b.frame])
      : b[column] - a[column];
  const rows = totals
    .filter(({ frame }) => paint.matches?.has(frame) ?? true)
    .toSorted((a, b) => (reversed ? compare(b, a) : compare(a, b)));

  return (
    <div className={styles.functions}>
      <table aria-label="Functions">
        <thead>
          <tr>
            {(Object.keys(COLUMNS) as Column[]).map((each) => (
              <SortHeading
                key={each}
                column={each}
                numeric={each !== "name"}
                largestFirst={each !== "name"}
                order={order}
                onOrder={setOrder}
              >
                {COLUMNS[each]}
              </SortHeading>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, limit).map(({ frame, calls, self, total }) => (
            <tr key={frame}>
              <th scope="row">
                <i style={{ background: paint.colours[frame] }} />
                <FunctionButton onClick={() => onFocus(frame)}>{paint.names[frame]}</FunctionButton>
                {paint.places?.[frame] && <small> {paint.places[frame]}</small>}
              </th>
              <td data-numeric>{calls > 0 ? formatCount(calls) : ""}</td>
              <Amount value={self} whole={whole} paint={paint} />
              <Amount value={total} whole={whole} paint={paint} />
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > limit && (
        <button type="button" onClick={() => setLimit(4 * limit)}>
          Show more of the {formatCount(rows.length)}
        </button>
      )}
    </div>
  );
}
