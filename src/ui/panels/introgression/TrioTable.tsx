import { useEffect, useRef, useState, type ReactNode } from "react";
import {
  cellOf,
  isSignificant,
  isTrio,
  membersOf,
  TRIO_COLUMNS,
} from "../../../domains/genetics/present";
import { nameOf } from "../../../studies/introgression/held";
import { SortHeading } from "../../kit/SortHeading";
import { useSize } from "../../kit/useSize";
import { useViewChoice } from "../../state/view";
import styles from "./panel.module.css";
import { useTrios } from "./Provider";
import { ORDERS, PAGE_ROWS } from "./trio-rows";

const MAIN_COLUMNS = ["D", "Z", "holm", "f4"];
/** From this width on, there is room for every column. */
const WIDE_PIXELS = 860;
/** A chosen trio further down than this is not drawn until it is asked for. */
const MOST_ROWS_TO_REACH = 250;

export function TrioTable({ onPick }: { onPick(trio: string[]): void }): ReactNode {
  const { rows, choice } = useTrios();
  const [order, setOrder] = useViewChoice("trio-sort", ORDERS);
  const [asked, setAsked] = useState(PAGE_ROWS);
  const frame = useRef<HTMLDivElement>(null);
  const isWide = useSize(frame).width >= WIDE_PIXELS;

  const [sortedOn] = order.split("-");
  const columns = TRIO_COLUMNS.filter(
    ({ id, format }) => format && (isWide || id === sortedOn || MAIN_COLUMNS.includes(id)),
  );
  const byName = TRIO_COLUMNS.find(({ id, format }) => !format && id === sortedOn)?.id ?? "P1";
  const lit = rows.findIndex((trio) => isTrio(trio, choice.trio));
  const limit = lit < MOST_ROWS_TO_REACH ? Math.max(asked, lit + 1) : asked;

  // Not scrollIntoView, which on a phone would move the window too.
  useEffect(() => {
    const box = frame.current;
    const row = box?.querySelector<HTMLElement>("[data-lit=true]");
    if (!box || !row) return;
    const [top, height] = [row.offsetTop, row.offsetHeight];
    const least = top + height - box.clientHeight;
    box.scrollTop = Math.max(least, Math.min(box.scrollTop, top - height));
  }, [choice]);

  const sorting = { order, onOrder: setOrder };
  return (
    <div ref={frame} className={styles.table}>
      <table aria-label="Trios">
        <thead>
          <tr>
            <SortHeading column={byName} numeric={false} largestFirst={false} {...sorting}>
              P1, P2, P3
            </SortHeading>
            {columns.map(({ id, label, largestFirst = false }) => (
              <SortHeading key={id} column={id} numeric largestFirst={largestFirst} {...sorting}>
                {label}
              </SortHeading>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, limit).map((trio, row) => (
            <tr
              key={JSON.stringify(membersOf(trio))}
              data-lit={row === lit}
              data-significant={isSignificant(trio)}
              onClick={() => onPick(membersOf(trio))}
            >
              <th scope="row">
                {/* For the keyboard. Its click reaches the row. */}
                <button
                  type="button"
                  aria-label={`Show ${nameOf(trio)}`}
                  aria-current={row === lit}
                >
                  {nameOf(trio)}
                </button>
              </th>
              {columns.map((column) => (
                <td key={column.id} data-numeric data-column={column.id}>
                  {cellOf(trio, column)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > limit && (
        <button
          type="button"
          className={styles.more}
          onClick={() => setAsked(limit + 4 * PAGE_ROWS)}
        >
          Show more
        </button>
      )}
    </div>
  );
}
