/** A pasted or saved table, cut into columns with a run on each row. */
import { decimalMarkOf, isMissing } from "../../../io/cell-numbers";
import { atLine, detectDelimiter, fitted, rowsOf, usualWidth } from "../../../io/delimited";
import type { Delimiter, Row } from "../../../io/delimited";
import { formatCount } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { secondsIn, UNIT } from "../duration";
import { isTime, type Column, type Grid } from "./column";
import { COUNTED, hasCountInText } from "./counts-in-text";
import { namesCount, unitOf } from "./headings";

export const MAX_ROWS = 2000;
const MAX_COLUMNS = 100;
const SUMMARY_ROW = /^(total|sum|mean|average|median)s?:?$/i;

/** Without Markdown's emphasis, and without the "± 0.3" after a mean. */
function plainText(text: string): string {
  const mark = detectDelimiter(text) === "," ? "\\." : "[.,]";
  const spread = `(?<=\\d)( ?${UNIT})? *(?:±|\\+/-) *\\d+(?:${mark}\\d+)?( ?${UNIT})?`;
  return text
    .replace(/\*\*|`(?!`)/g, "")
    .replace(new RegExp(spread, "gi"), (_, own?: string, shared?: string) => own ?? shared ?? "");
}

/** Outside a spreadsheet, cells are parted by wide gaps, by a colon, or by single spaces. */
function splitRows(text: string): { rows: Row[]; delimiter: Delimiter } {
  const split = (content: string, delimiter: Delimiter): ReturnType<typeof splitRows> => ({
    rows: [...rowsOf(content, delimiter)],
    delimiter,
  });
  const detected = split(text, detectDelimiter(text));
  if (!" ,".includes(detected.delimiter) && usualWidth(detected.rows) > 1) return detected;

  const gaps = /(?<![,\s]|^)( {2,}|: +| took )/gm;
  const aligned = split(text.replace(/^ +/gm, "").replace(gaps, "\t"), "\t");
  const width = usualWidth(aligned.rows);
  const cut = aligned.rows.filter(({ cells }) => cells.length > 1);
  const isEven = cut.every(
    ({ cells }) =>
      cells.length === width && (isTime(cells[1]) || cells === cut[0].cells || width > 2),
  );
  if (width > 1 && isEven) return aligned;
  if (detected.delimiter === ",") return detected;
  const suffix = new RegExp(`(?<=\\d) (?=${UNIT}|${COUNTED}\\b)| (?=[([])`, "gi");
  return split(text.replace(/^# */gm, "").replace(suffix, "\u00a0"), " ");
}

function hasCoresAcross([first, ...others]: readonly string[]): boolean {
  if (others.filter(hasCountInText).length >= 2) return true;
  return others.length >= 2 && namesCount(first) && others.every((text) => /^\d+$/.test(text));
}

/** The last row that spans the table, joined with the one before it if it only gives units. */
function headerAmong(rows: readonly Row[]): Row | undefined {
  const [last, before] = rows.filter(({ cells }) => cells.slice(1).some(Boolean)).toReversed();
  const units = last?.cells.map((text) => text.replace(/^[([]|[)\]]$/g, ""));
  const isUnit = (text: string): boolean =>
    /^(\W?|x|n|count|[kmg]i?b)$/i.test(text) || Boolean(secondsIn(text));
  const givesUnits =
    units?.every(isUnit) || (units?.some(secondsIn) && before?.cells.some(namesCount));
  if (!givesUnits || before?.cells.length !== units.length) return last;
  const cells = before.cells.map((heading, column) =>
    secondsIn(units[column]) && !unitOf(heading) ? `${heading} (${units[column]})` : heading,
  );
  return { ...before, cells };
}

/** The heading row, if any, and all below it. Titles above and remarks below are passed over. */
function tableRows(file: string, all: readonly Row[]): { rows: Row[]; hasHeader: boolean } {
  const isData = ({ cells }: Row): boolean => cells.slice(1).some(isTime);
  let width = usualWidth(all.filter(isData));
  while (width > 2 && all.every(({ cells }) => !cells[width - 1])) width--;
  let first = all.findIndex((row) => isData(row) && row.cells.length >= width);
  if (first < 0)
    throw fileError(file, null, "no times were found. Give a column of cores and one of times.");
  // A first run that failed has no time, but is no heading either.
  const isRun = ({ cells }: Row): boolean =>
    cells.length > 1 &&
    !hasCoresAcross(cells) &&
    !isMissing(cells[0]) &&
    (/^\d+$/.test(cells[0]) || (cells.slice(1).some(Boolean) && cells.slice(1).every(isMissing)));
  while (first > 0 && isRun(all[first - 1])) first--;
  const isRemark = ({ cells: [text, ...others] }: Row): boolean =>
    text.startsWith("#") || SUMMARY_ROW.test(text) || (!others.some(Boolean) && !/^\d/.test(text));
  const above = headerAmong(all.slice(0, first));
  const header = hasCoresAcross(all[first].cells.slice(0, width)) ? undefined : above;
  const body = all.slice(first).filter((row) => !isRemark(row));
  if (body.length > MAX_ROWS || width > MAX_COLUMNS) {
    const limits = `${formatCount(MAX_ROWS)} rows and ${MAX_COLUMNS} columns`;
    throw fileError(file, null, `a table of times may have at most ${limits}.`);
  }
  const rows = [...(header ? [header] : []), ...body];
  return {
    rows: rows.map((row) => ({ ...row, cells: fitted(file, row, width) })),
    hasHeader: header !== undefined,
  };
}

/** The first column was the row of headings. A unit in one, as in "4 cores (min)", is that of its times. */
function withCountsDown([counts, ...others]: readonly Column[]): Column[] {
  if (!counts.cells.some(({ text }) => hasCountInText(text))) return [counts, ...others];
  const units = counts.cells.map(({ text }) => /[([](\w+)[)\]]$/.exec(text)?.[1] ?? "");
  const withUnit = (text: string, row: number): string =>
    secondsIn(units[row]) && /\d$/.test(text) && !text.includes(":")
      ? `${text} ${units[row]}`
      : text;
  return [
    { ...counts, heading: "" },
    ...others.map(({ heading, cells }) => ({
      heading,
      cells: cells.map(({ text, place }, row) => ({ text: withUnit(text, row), place })),
    })),
  ];
}

export function readGrid(file: string, text: string): Grid {
  const { rows: all, delimiter } = splitRows(plainText(text));
  const { rows, hasHeader } = tableRows(file, all);
  const unit = new RegExp(`\\s*${UNIT}$`, "i");
  const numbers = rows.map(({ line, cells }) => ({
    line,
    cells: cells.map((cell) => cell.replace(unit, "").replace(/^.*\d[hm] ?/, "")),
  }));
  const mark = decimalMarkOf(file, numbers, delimiter);

  const grid = rows.map(({ line, cells }) =>
    cells.map((cell, column) => ({ text: cell.replace(/\s+/g, " "), place: atLine(line, column) })),
  );
  if (grid.length === 0) throw fileError(file, null, "no times were found.");
  if (hasCoresAcross(rows[0].cells)) {
    const columns = grid.map(([{ text: heading }, ...cells]) => ({ heading, cells }));
    return { columns: withCountsDown(columns), mark };
  }
  const body = grid.slice(Number(hasHeader));
  const columns = grid[0].map(({ text: heading }, column) => ({
    heading: hasHeader ? heading : "",
    cells: body.map((row) => row[column]),
  }));
  return { columns, mark };
}
