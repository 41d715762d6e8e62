import {
  useId,
  useLayoutEffect,
  useRef,
  useState,
  type KeyboardEvent,
  type ReactNode,
} from "react";
import { useSize } from "../../kit/useSize";
import styles from "./source.module.css";

/** The style sheet has the same. */
const ROW_HEIGHT = 19;
/** Rows are drawn in whole batches, with one to spare on each side. */
const BATCH = 50;

interface Props {
  label: string;
  count: number;
  /** The row to keep in sight, or -1. The keys move on from it. */
  current: number;
  isSelected: boolean;
  /** In characters, so that the width stays as rows come and go. */
  width: number;
  row(index: number): ReactNode;
  onPick(index: number | null): void;
}

/** A list of one-line rows, which draws only those in sight. */
export function LineList(props: Props): ReactNode {
  const { label, count, current, isSelected, width, row, onPick } = props;
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  const { height } = useSize(list);
  const [batch, setBatch] = useState(0);
  const page = Math.max(1, Math.floor(height / ROW_HEIGHT) - 1);
  const first = Math.max(0, (batch - 1) * BATCH);
  const end = Math.min(count, (batch + 2) * BATCH + page);

  useLayoutEffect(() => {
    const element = list.current;
    if (!element || current < 0 || height === 0) return;
    const top = current * ROW_HEIGHT;
    const nearest = Math.max(top + ROW_HEIGHT - height, Math.min(element.scrollTop, top));
    // A step scrolls by a row. A jump shows what is around the row.
    const isStep = Math.abs(nearest - element.scrollTop) <= ROW_HEIGHT;
    const isNear = document.activeElement === element && isStep;
    const isWellInside = top >= element.scrollTop && top < element.scrollTop + height * 0.6;
    if (isNear) element.scrollTop = nearest;
    else if (!isWellInside) element.scrollTop = top - Math.floor(page / 3) * ROW_HEIGHT;
  }, [current, height, page]);

  function onKeyDown(event: KeyboardEvent): void {
    const steps: Partial<Record<string, number>> = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -page,
      PageDown: page,
      Home: -count,
      End: count,
      Enter: 0,
    };
    const step = steps[event.key];
    if (step !== undefined) onPick(Math.max(0, Math.min(count - 1, current + step)));
    else if (event.key === "Escape" && isSelected) onPick(null);
    else return;
    event.preventDefault();
  }

  const indices = Array.from({ length: end - first }, (_, step) => first + step);
  return (
    <div
      ref={list}
      className={styles.list}
      role="listbox"
      aria-label={label}
      aria-activedescendant={indices.includes(current) ? `${id}-${current}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) =>
        setBatch(Math.floor(currentTarget.scrollTop / ROW_HEIGHT / BATCH))
      }
    >
      <div
        style={{ height: count * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT, width: `${width}ch` }}
      >
        {indices.map((index) => (
          <div
            key={index}
            id={`${id}-${index}`}
            role="option"
            aria-selected={isSelected && index === current}
            aria-posinset={index + 1}
            aria-setsize={count}
            data-current={index === current}
            onClick={() => onPick(index)}
          >
            {row(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
