import { useState, type ReactNode } from "react";
import { along, formatRanges } from "../../../domains/hdf5/selection";
import type { Row } from "../../../domains/hdf5/tasks";
import type { FileRef } from "../../../io/source";
import { formatCount } from "../../../report/format";
import type { Parts } from "../../../studies/hdf5/study";
import type { PanelProps } from "../props";
import styles from "./panel.module.css";
import { useRows } from "./useRows";

interface Props extends Pick<PanelProps<Parts>, "startWorker"> {
  file: FileRef;
  /** Offers a selection on the dataset that was clicked. */
  onChoose(selection: string): void;
}

const ROW_PIXELS = 24;
const ROWS = 16;
/** Browsers cap an element's height. Past this, a pixel of scrolling moves further. */
const MOST_PIXELS = 8e6;

function selectionOn({ path, rank }: Row): string {
  const shape = Array.from({ length: rank }, () => 2);
  const ranges = along(shape, (axis) => axis > 0 || rank === 1);
  return path + formatRanges(ranges, shape);
}

function Line({ row, onClick }: { row: Row; onClick(): void }): ReactNode {
  const { name, depth, kind, isOpen, detail } = row;
  const isGroup = kind === "group";
  return (
    <li style={{ height: ROW_PIXELS, paddingLeft: 16 * depth }}>
      <button
        type="button"
        aria-expanded={isGroup ? isOpen : undefined}
        disabled={!isGroup && kind !== "dataset"}
        onClick={onClick}
      >
        <span aria-hidden>{isGroup && (isOpen ? "▾" : "▸")}</span>
        {name}
      </button>
      <small>{detail}</small>
    </li>
  );
}

function Scroller({ file, startWorker, onChoose }: Props): ReactNode {
  const { shown, problem, read, show } = useRows(file, startWorker, ROWS);
  const waiting = `Reading the names…${read ? ` ${formatCount(read)} entries read` : ""}`;
  if (!shown) return problem ? <p role="alert">{problem}</p> : <small>{waiting}</small>;
  const { first, length, rows } = shown;
  const hidden = Math.max(0, length - ROWS);
  const travel = Math.min(hidden * ROW_PIXELS, MOST_PIXELS);
  const height = Math.min(length, ROWS) * ROW_PIXELS;
  return (
    <>
      <div
        className={styles.tree}
        style={{ height }}
        role="group"
        aria-label="The file's tree"
        tabIndex={0}
        onScroll={({ currentTarget }) =>
          show(Math.min(hidden, Math.round((hidden * currentTarget.scrollTop) / (travel || 1))))
        }
      >
        <ul style={{ height }}>
          {rows.map((row, index) => (
            <Line
              key={index}
              row={row}
              onClick={() =>
                row.kind === "group" ? show(first, first + index) : onChoose(selectionOn(row))
              }
            />
          ))}
        </ul>
        <div style={{ height: travel }} />
      </div>
      <small role={problem ? "alert" : undefined}>
        {problem ||
          (read !== null && waiting) ||
          `Rows ${formatCount(Math.min(length, first + 1))} to ${formatCount(first + rows.length)} of ${formatCount(length)}. Click a dataset to measure a selection of it.`}
      </small>
    </>
  );
}

/** It reads nothing until it is opened, since reading would disturb the timings. */
export function Tree(props: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <details
      className={styles.browse}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>Browse the file</summary>
      {isOpen && <Scroller {...props} />}
    </details>
  );
}
