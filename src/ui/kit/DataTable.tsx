import type { ReactNode } from "react";
import type { Table } from "../../document/model";
import styles from "./kit.module.css";

interface Props {
  table: Table;
  /** Where the panel says as much. It still names the table for screen readers. */
  hidesCaption?: boolean;
  isLit?(row: number): boolean;
  /** The tooltip of a row's first cell. */
  titleOf?(row: number): string;
  onPick?(row: number): void;
}

export function DataTable({
  table: { caption, columns, rows },
  hidesCaption,
  isLit,
  titleOf,
  onPick,
}: Props): ReactNode {
  return (
    <div className={styles.scroller} role="group" aria-label={caption} tabIndex={0}>
      <table>
        {!hidesCaption && <caption>{caption}</caption>}
        <thead>
          <tr>
            {columns.map(({ label, numeric }, column) => (
              <th key={column} scope="col" data-numeric={numeric}>
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([first, ...rest], row) => (
            <tr key={row} data-lit={isLit?.(row)} onClick={onPick && (() => onPick(row))}>
              <th scope="row" title={titleOf?.(row)} data-numeric={columns[0].numeric}>
                {/* The button is for the keyboard. Its click reaches the row. */}
                {onPick ? (
                  <button type="button" className={styles.plain}>
                    {first}
                  </button>
                ) : (
                  first
                )}
              </th>
              {rest.map((cell, column) => (
                <td key={column} data-numeric={columns[column + 1].numeric}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
