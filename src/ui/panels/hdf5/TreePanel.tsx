import {
  use,
  useCallback,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type ReactNode,
} from "react";
import { datasetsOf } from "../../../domains/hdf5/chosen";
import { describeDataset } from "../../../domains/hdf5/tables";
import type { Row, Rows } from "../../../domains/hdf5/tasks";
import { formatCount } from "../../../report/format";
import { errorMessage } from "../../../report/input-error";
import type { Parts } from "../../../studies/hdf5/study";
import { Footnote } from "../../kit/Footnote";
import { useSize } from "../../kit/useSize";
import type { PanelProps } from "../props";
import { BrowserContext, type Browser } from "./browser";
import styles from "./panel.module.css";
import { useChosen } from "./useChosen";

const ROW_PIXELS = 24;
/** Browsers cap an element's height. Past this, a pixel of scrolling moves further. */
const MOST_PIXELS = 8e6;
const POLL_MS = 400;

function Line({ row, isLit, onClick }: { row: Row; isLit: boolean; onClick(): void }): ReactNode {
  const { name, depth, kind, isOpen, detail } = row;
  const isGroup = kind === "group";
  return (
    <li style={{ height: ROW_PIXELS, paddingLeft: 14 * depth }} data-lit={isLit}>
      <button
        type="button"
        aria-expanded={isGroup ? isOpen : undefined}
        aria-current={isLit}
        disabled={!isGroup && kind !== "dataset"}
        onClick={onClick}
      >
        <span aria-hidden>{isGroup && (isOpen ? "▾" : "▸")}</span>
        {name}
      </button>
      <small title={detail}>{detail}</small>
    </li>
  );
}

/** How many rows are out of sight, and how far the scrollbar travels over them. */
function overflowOf(length: number, count: number): [hidden: number, travel: number] {
  const hidden = Math.max(0, length - count);
  return [hidden, Math.min(hidden * ROW_PIXELS, MOST_PIXELS)];
}

function FileTree({ browser, ...props }: PanelProps<Parts> & { browser: Browser }): ReactNode {
  const { dataset, choose, chooseUnlisted } = useChosen(props);
  const scroller = useRef<HTMLDivElement>(null);
  const { height } = useSize(scroller);
  const count = Math.floor(height / ROW_PIXELS);
  const [shown, setShown] = useState<Rows & { isMoved?: boolean }>();
  const [status, setStatus] = useState({ text: "Reading the names…", isProblem: false });
  const { first = 0, length = 0, rows = [] } = shown ?? {};
  const [hidden, travel] = overflowOf(length, count);

  const complain = useCallback(
    (error: unknown) => setStatus({ text: errorMessage(error), isProblem: true }),
    [],
  );
  function show(request: {
    from: number;
    toggled?: { row: number; path: string };
    path?: string;
  }): void {
    const onWait = (read: number): void =>
      setStatus({ text: `Reading the names… ${formatCount(read)} entries read`, isProblem: false });
    browser.rows({ ...request, count }, onWait).then((found) => {
      if (!found) return;
      setShown({ ...found, isMoved: found.first !== request.from || found.isRenumbered });
      const text =
        found.reading === undefined
          ? ""
          : `Partial list… ${formatCount(found.reading)} entries read`;
      setStatus({ text, isProblem: false });
    }, complain);
  }
  function pick({ kind, path }: Row, at: number): void {
    if (kind === "group") return show({ from: first, toggled: { row: at, path } });
    if (choose(path)) return;
    browser.describe(at).then((facts) => facts?.path === path && chooseUnlisted(facts), complain);
  }

  const bringIntoView = useEffectEvent((path?: string) => show({ from: first, path }));
  const path = dataset?.path;
  useEffect(() => void (count > 0 && bringIntoView(path)), [count, path]);
  const askAgain = useEffectEvent(() => {
    const lit = rows.find((row) => row.path === path);
    if (!browser.isFindingRows) show({ from: first, path: lit?.path });
  });
  useEffect(() => {
    const timer = shown?.reading === undefined ? undefined : setTimeout(askAgain, POLL_MS);
    return () => clearTimeout(timer);
  }, [shown]);
  useEffect(() => {
    if (shown?.isMoved) scroller.current?.scrollTo(0, (travel * shown.first) / (hidden || 1));
  }, [shown, travel, hidden]);

  return (
    <>
      <div
        ref={scroller}
        className={styles.tree}
        role="group"
        aria-label="The file's tree"
        tabIndex={0}
        onScroll={({ currentTarget: { scrollTop } }) =>
          show({ from: Math.min(hidden, Math.round((hidden * scrollTop) / (travel || 1))) })
        }
      >
        <ul className={styles.window} style={{ height }}>
          {rows.map((row, index) => (
            <Line
              key={index}
              row={row}
              isLit={row.path === path}
              onClick={() => pick(row, first + index)}
            />
          ))}
        </ul>
        <div style={{ height: travel }} />
      </div>
      <Footnote>
        <span role={status.isProblem ? "alert" : undefined}>
          {status.text ||
            `Rows ${formatCount(Math.min(length, first + 1))} to ${formatCount(first + rows.length)} of ${formatCount(length)}`}
        </span>
      </Footnote>
    </>
  );
}

function ListedDatasets(props: PanelProps<Parts>): ReactNode {
  const { answer = props.answer, dataset, choose } = useChosen(props);
  return (
    <>
      <div className={styles.tree} role="group" aria-label="The Report's datasets" tabIndex={0}>
        <ul>
          {datasetsOf(answer).map((each, index) => {
            const { path } = each;
            const detail = describeDataset(each);
            return (
              <Line
                key={index}
                row={{ name: path, path, depth: 0, kind: "dataset", isOpen: false, detail }}
                isLit={each === dataset}
                onClick={() => choose(path)}
              />
            );
          })}
        </ul>
      </div>
      <Footnote>
        The largest and the suspect datasets.{" "}
        {props.live ? "The whole tree opens after the run." : "Open the file for its whole tree."}
      </Footnote>
    </>
  );
}

export function TreePanel(props: PanelProps<Parts>): ReactNode {
  const browser = use(BrowserContext);
  return browser ? <FileTree {...props} browser={browser} /> : <ListedDatasets {...props} />;
}
