import type { ReactNode } from "react";
import type { Edge } from "../../../analysis/call-graph";
import { formatCount } from "../../../report/format";
import styles from "./call-graph.module.css";

const MAX_ROWS = 12;

interface Props {
  /** Functions go by number, in `edges` as in these. */
  focus: number;
  edges: readonly Edge[];
  nameOf(number: number): string;
  formatAmount(amount: number): string;
  onFocus(number: number): void;
}

function Side({
  side,
  focus,
  edges,
  nameOf,
  formatAmount,
  onFocus,
}: Props & { side: "caller" | "callee" }): ReactNode {
  const rows = edges
    .filter((edge) => edge[side === "caller" ? "callee" : "caller"] === focus)
    .toSorted((a, b) => b.total - a.total);
  const title = side === "caller" ? "Callers" : "Callees";
  return (
    <table aria-label={title}>
      <thead>
        <tr>
          <th scope="col">{title}</th>
          <th scope="col" data-numeric>
            {rows.some(({ calls }) => calls > 0) && "Calls"}
          </th>
          <th scope="col" data-numeric>
            Total
          </th>
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, MAX_ROWS).map((edge) => (
          <tr key={edge[side]}>
            <th scope="row">
              <FunctionButton onClick={() => onFocus(edge[side])}>
                {nameOf(edge[side])}
              </FunctionButton>
            </th>
            <td data-numeric>{edge.calls > 0 && formatCount(edge.calls)}</td>
            <td data-numeric>{formatAmount(edge.total)}</td>
          </tr>
        ))}
        {(rows.length === 0 || rows.length > MAX_ROWS) && (
          <tr>
            <td colSpan={3}>
              <small>
                {rows.length === 0 ? "None" : `and ${formatCount(rows.length - MAX_ROWS)} more`}
              </small>
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

export function FunctionButton(props: { onClick(): void; children: ReactNode }): ReactNode {
  return (
    <button
      type="button"
      className={styles.function}
      title="Show its callers and callees"
      {...props}
    />
  );
}

/** Who calls a function and what it calls. Choosing one of them moves on to it. */
export function CallGraph(props: Props): ReactNode {
  return (
    <div className={styles.graph} role="group" aria-label="Callers and callees">
      <h3>{props.nameOf(props.focus)}</h3>
      <Side side="caller" {...props} />
      <Side side="callee" {...props} />
    </div>
  );
}
