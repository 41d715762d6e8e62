import { useMemo, useState, type CSSProperties, type ReactNode } from "react";
import { placeOf } from "../../../analysis/library";
import { groupBy } from "../../../analysis/lists";
import { largest, sum } from "../../../analysis/statistics";
import { formatAmount, formatPercent, sentences } from "../../../report/format";
import type { Finding } from "../../../report/schema";
import {
  isAt,
  linesOf,
  selectedFunction,
  selectedLine,
  viewOfLine,
  type Place,
} from "../../../session/view/lines";
import type { Source } from "../../../session/view/source";
import type { ListedLines } from "../../../studies/study";
import { Footnote } from "../../kit/Footnote";
import { tokensByLine, type Token } from "../../kit/python-tokens";
import { Segmented } from "../../kit/Segmented";
import { LONGEST_LINE, Tokens } from "../../kit/Tokens";
import { Toolbar } from "../../kit/Toolbar";
import { useView, useViewChoice, useViewSetting } from "../../state/view";
import { useFlameView } from "../flame/useFlame";
import type { ResultsProps } from "../props";
import { LineList } from "./LineList";
import styles from "./source.module.css";

const ORDERS = { file: "In order", time: "Slowest first" };
/** The columns before the code, in characters. */
const GUTTER = 26;
/** Figures on lines with a smaller share are muted. */
const SMALL_SHARE = 0.01;

interface Focus {
  /** The line to show. */
  place?: Place;
  isSelected: boolean;
  /** The lines of the selected function. */
  marked: readonly Place[];
}

const knownTokens = new WeakMap<object, Token[][]>();

function tokensOf(sources: ListedLines["sources"], file?: string): Token[][] | undefined {
  const source = sources?.find((each) => each.file === file);
  if (source && !knownTokens.has(source)) knownTokens.set(source, tokensByLine(source.text));
  return source && knownTokens.get(source);
}

function placeOfFinding({ file, line }: Partial<Finding> = {}): Place | undefined {
  return file && line ? { file, line } : undefined;
}

/** Where the selection points. When it points nowhere, the panel stays where it was. */
function useFocus({ source, results, chosen }: ResultsProps): Focus {
  const [select] = useViewSetting("select");
  const view = useFlameView();
  const focus = useMemo((): Focus => {
    const line = selectedLine(source, select);
    if (line) return { place: line, isSelected: true, marked: [] };
    const { frame, places = [] } = selectedFunction(source, { ...view, select }) ?? {};
    const isCited = !frame || (frame.name === chosen?.frame && frame.file === chosen.file);
    const cited = isCited ? placeOfFinding(chosen) : undefined;
    return { place: cited ?? places.at(0), isSelected: false, marked: places };
  }, [source, select, view, chosen]);

  const [last, setLast] = useState<{ source: Source; place: Place }>();
  if (focus.place && last?.place !== focus.place) setLast({ source, place: focus.place });
  const opening = placeOfFinding(results.findings[0]) ?? linesOf(source).rows.at(0);
  return { ...focus, place: focus.place ?? (last?.source === source ? last.place : opening) };
}

function FileSelect({
  lines: { rows, whole, sources = [] },
  file,
  onPick,
}: {
  lines: ListedLines;
  file: string;
  onPick(place: Place): void;
}): ReactNode {
  if (sources.length === 1) return <small className={styles.name}>{file}</small>;
  const byFile = new Map(groupBy(rows, (row) => row.file));
  const shareOf = (name: string): number =>
    sum((byFile.get(name) ?? []).map(({ seconds }) => seconds)) / (whole || 1);
  return (
    <select
      className={styles.files}
      aria-label="File"
      value={file}
      onChange={({ target: { value } }) =>
        onPick(byFile.get(value)?.[0] ?? { file: value, line: 1 })
      }
    >
      {sources.map(({ file: name }) => (
        <option key={name} value={name}>
          {name} · {formatPercent(shareOf(name))}
        </option>
      ))}
    </select>
  );
}

/** The user's files with the time of each line. Without their text, the lines go by place alone. */
export function SourcePanel(props: ResultsProps): ReactNode {
  const { source, results } = props;
  const lines = useMemo(() => linesOf(source), [source]);
  const { rows, whole, sources } = lines;
  const { place, isSelected, marked } = useFocus(props);
  const [range] = useViewSetting("range");
  const [order, setOrder] = useViewChoice("lines", ["file", "time"] as const);

  const inOrder = order === "file" ? tokensOf(sources, place?.file) : undefined;
  const file = inOrder && place?.file;
  const { shown, width } = useMemo(() => {
    if (!inOrder || !file) return { shown: rows, width: 0 };
    const timed = new Map(rows.filter((row) => row.file === file).map((row) => [row.line, row]));
    const lengths = inOrder.map((tokens) => sum(tokens.map(({ text }) => text.length)));
    return {
      shown: inOrder.map((_, at) => timed.get(at + 1) ?? { file, line: at + 1, seconds: 0 }),
      width: GUTTER + Math.min(LONGEST_LINE, largest(lengths)),
    };
  }, [rows, file, inOrder]);
  const placeWidth = useMemo(
    () => Math.min(32, largest(rows.map((row) => placeOf({ name: "", ...row }).length))),
    [rows],
  );

  const pick = (picked?: Place): void =>
    useView.setState(picked ? viewOfLine(source, picked) : { select: "" });

  function rowAt(index: number): ReactNode {
    const row = shown[index];
    const share = row.seconds / (whole || 1);
    const finding = results.findings.find((each) => isAt(each, row));
    const tokens = tokensOf(sources, row.file)?.[row.line - 1];
    const heat = { "--heat": `${(100 * row.seconds) / (rows[0]?.seconds || 1)}%` };
    return (
      <>
        <span
          className={styles.time}
          style={heat as CSSProperties}
          data-small={share < SMALL_SHARE}
        >
          <span>{row.seconds > 0 && formatAmount(row.seconds, results.unit)}</span>{" "}
          <span>{row.seconds > 0 && formatPercent(share)}</span>
        </span>{" "}
        <span
          className={styles.place}
          style={{ width: `${file ? String(shown.length).length : placeWidth}ch` }}
          data-named={!file}
          title={finding?.title ?? row.file}
          data-severity={finding?.severity}
          data-marked={marked.some((each) => isAt(each, row))}
        >
          {file ? row.line : placeOf({ name: "", ...row })}
        </span>{" "}
        {tokens ? (
          <code data-trimmed={!file}>
            <Tokens tokens={tokens} />
          </code>
        ) : (
          <small>{row.within}</small>
        )}
      </>
    );
  }

  return (
    <>
      {Boolean(sources?.length) && (
        <Toolbar>
          {file && <FileSelect lines={lines} file={file} onPick={pick} />}
          <Segmented label="Order of lines" options={ORDERS} value={order} onChange={setOrder} />
        </Toolbar>
      )}
      <LineList
        key={file}
        label={file ? `Lines of ${file}` : "Lines, the slowest first"}
        count={shown.length}
        current={shown.findIndex((row) => isAt(place, row))}
        isSelected={isSelected}
        width={width}
        row={rowAt}
        onPick={(index) => pick(index === null ? undefined : shown[index])}
      />
      <Footnote>
        {sentences(
          "Times include library calls.",
          (results.pruned.lanes ?? results.lanes.length) > 1 &&
            `Shares are of ${formatAmount(whole, results.unit)} over all threads.`,
          range && "The range does not apply here.",
          results.onePass && "This is the original.",
          results.pruned.shortLink && "A short link holds only the slowest lines.",
          !sources?.length && "No source text came with these times.",
        )}
      </Footnote>
    </>
  );
}
