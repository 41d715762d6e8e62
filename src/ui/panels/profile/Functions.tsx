import { useMemo, useState, type ReactNode } from "react";
import { labelOf, librariesOf, placeOf } from "../../../analysis/library";
import type { Answer } from "../../../domains/profiles/answer";
import { functionTable, shortened } from "../../../domains/profiles/tables";
import { formatAmount, formatCount } from "../../../report/format";
import type { Frame } from "../../../report/schema";
import { Segmented } from "../../kit/Segmented";
import { useViewChoice, useViewSetting } from "../../state/view";
import { CallGraph, FunctionButton } from "../flame/CallGraph";
import styles from "./panel.module.css";

const PAGE_ROWS = 12;

function Name({ frame, onChoose }: { frame: Frame; onChoose?(): void }): ReactNode {
  const name = shortened(frame.name);
  return (
    <th scope="row" title={frame.file ?? frame.name}>
      {onChoose ? <FunctionButton onClick={onChoose}>{name}</FunctionButton> : name}{" "}
      <small>{placeOf(frame)}</small>
    </th>
  );
}

/** The file's own numbers. cProfile's callers are exact here, unlike those of its flame graph. */
export function Functions({ answer }: { answer: Answer }): ReactNode {
  const { functions, functionCount, edges, unit } = answer;
  const [whose, setWhose] = useViewChoice("functions", ["all", "own"]);
  const [order, setOrder] = useViewChoice("order", ["self", "total"]);
  const [search, setSearch] = useViewSetting("search");
  const [focus, setFocus] = useViewSetting("function");
  const [limit, setLimit] = useState(PAGE_ROWS);
  const inLibrary = useMemo(() => librariesOf(functions).map(Boolean), [functions]);

  const wanted = search.trim().toLowerCase();
  const matching = [...functions.keys()]
    .filter((at) => whose === "all" || !inLibrary[at])
    .filter((at) =>
      `${functions[at].name}\n${functions[at].file ?? ""}`.toLowerCase().includes(wanted),
    )
    .sort((a, b) => functions[b][order] - functions[a][order]);
  const shown = matching.slice(0, limit);
  const { columns, rows } = functionTable(
    answer,
    shown.map((at) => functions[at]),
  );

  return (
    <div className={styles.functions}>
      <div className={styles.controls}>
        <input
          type="search"
          aria-label="Filter the profile"
          placeholder="Filter"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Segmented
          label="Whose functions"
          options={{ all: "All", own: "Yours" }}
          value={whose}
          onChange={setWhose}
        />
        <Segmented
          label="Order"
          options={{ self: "By self time", total: "By total" }}
          value={order}
          onChange={setOrder}
        />
      </div>
      <div
        className={styles.scroller}
        role="group"
        aria-label="The profile's functions"
        tabIndex={0}
      >
        <table>
          <thead>
            <tr>
              {columns.map(({ label, numeric }) => (
                <th key={label} scope="col" data-numeric={numeric}>
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([, ...cells], row) => (
              <tr
                key={shown[row]}
                data-library={inLibrary[shown[row]]}
                data-lit={focus === String(shown[row])}
              >
                <Name
                  frame={functions[shown[row]]}
                  onChoose={edges && (() => setFocus(String(shown[row])))}
                />
                {cells.map((cell, column) => (
                  <td key={column} data-numeric={columns[column + 1].numeric}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className={styles.controls}>
        {matching.length > limit && (
          <button type="button" onClick={() => setLimit(4 * limit)}>
            Show more of the {formatCount(matching.length)}
          </button>
        )}
        <small>
          {edges && "Choose a function for its exact callers and callees. "}
          {functionCount > functions.length &&
            `Only the first ${formatCount(functions.length)} of ${formatCount(functionCount)} functions were kept.`}
        </small>
      </div>
      {edges && focus !== "" && Number(focus) in functions && (
        <CallGraph
          focus={Number(focus)}
          edges={edges}
          nameOf={(at) => (functions[at] ? labelOf(functions[at]) : "")}
          formatAmount={(amount) => formatAmount(amount, unit)}
          onFocus={(at) => setFocus(String(at))}
        />
      )}
    </div>
  );
}
