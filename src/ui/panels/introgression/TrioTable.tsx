import { useMemo, useState, type ReactNode } from "react";
import type { Trio } from "../../../domains/genetics/answer";
import {
  cellOf,
  isSignificant,
  isTrio,
  membersOf,
  sortTrios,
  TRIO_COLUMNS,
} from "../../../domains/genetics/present";
import { formatCount } from "../../../report/format";
import { ordersOf, SortHeading } from "../../kit/SortHeading";
import { useViewChoice } from "../../state/view";
import styles from "./panel.module.css";

const ORDERS = ordersOf(["Z", ...TRIO_COLUMNS.map(({ id }) => id)]);
const PAGE_ROWS = 50;

interface Props {
  trios: readonly Trio[];
  chosen: readonly string[];
  onPick(trio: string[]): void;
}

export function TrioTable({ trios, chosen, onPick }: Props): ReactNode {
  const [order, setOrder] = useViewChoice("trio-sort", ORDERS);
  const [filter, setFilter] = useState("");
  const [limit, setLimit] = useState(PAGE_ROWS);
  const [id, reversed] = order.split("-");
  const column = TRIO_COLUMNS.find((each) => each.id === id) ?? TRIO_COLUMNS[0];
  const descending = Boolean(column.largestFirst) === !reversed;

  const sorted = useMemo(() => sortTrios(trios, column, descending), [trios, column, descending]);
  const rows = useMemo(() => {
    const words = filter.toLowerCase().split(/[\s,]+/);
    return sorted.filter((trio) => {
      const names = membersOf(trio).join("\n").toLowerCase();
      return words.every((word) => names.includes(word));
    });
  }, [sorted, filter]);

  return (
    <div className={styles.listing}>
      <div>
        <input
          type="search"
          aria-label="Filter trios by population"
          placeholder="Filter by population"
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <small role="status">
          {formatCount(rows.length)} listed. D is Patterson's. Choose a row to see its statistics.
        </small>
      </div>
      <div className={styles.sortable}>
        <table aria-label="Trios">
          <thead>
            <tr>
              {TRIO_COLUMNS.map((each) => (
                <SortHeading
                  key={each.id}
                  column={each.id}
                  numeric={each.format !== undefined}
                  largestFirst={Boolean(each.largestFirst)}
                  order={order}
                  onOrder={setOrder}
                >
                  {each.label}
                </SortHeading>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, limit).map((trio) => (
              <tr
                key={JSON.stringify(membersOf(trio))}
                data-lit={isTrio(trio, chosen)}
                data-significant={isSignificant(trio)}
                onClick={() => onPick(membersOf(trio))}
              >
                <th scope="row">
                  {/* For the keyboard. Its click reaches the row. */}
                  <button type="button" aria-label={`Show ${membersOf(trio).join(", ")}`}>
                    {trio.P1}
                  </button>
                </th>
                {TRIO_COLUMNS.slice(1).map((each) => (
                  <td key={each.id} data-numeric={each.format !== undefined} data-column={each.id}>
                    {cellOf(trio, each)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {rows.length > limit && (
        <button type="button" onClick={() => setLimit(limit + 4 * PAGE_ROWS)}>
          Show more
        </button>
      )}
    </div>
  );
}
