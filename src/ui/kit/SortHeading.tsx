import type { ReactNode } from "react";
import styles from "./kit.module.css";

/** The orders of a table: each column's usual one, and its reverse. The first is the default. */
export function ordersOf(columns: readonly string[]): string[] {
  return columns.flatMap((column) => [column, `${column}-reversed`]);
}

interface Props {
  column: string;
  numeric: boolean;
  /** Of the column's usual order. */
  largestFirst: boolean;
  order: string;
  onOrder(order: string): void;
  children: ReactNode;
}

export function SortHeading({
  column,
  numeric,
  largestFirst,
  order,
  onOrder,
  children,
}: Props): ReactNode {
  const [usual, reversed] = ordersOf([column]);
  const direction = largestFirst === (order === usual) ? "descending" : "ascending";
  return (
    <th
      scope="col"
      className={styles.sortHeading}
      data-numeric={numeric}
      aria-sort={order === usual || order === reversed ? direction : undefined}
    >
      <button type="button" onClick={() => onOrder(order === usual ? reversed : usual)}>
        {children}
      </button>
    </th>
  );
}
