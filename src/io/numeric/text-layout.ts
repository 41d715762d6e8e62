/** Where the numbers are in a table of text, judged by its first rows. */
import { quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import { isMissing, isNumber } from "../cell-numbers";
import { atLine, fitted, usualWidth, type Delimiter, type Row } from "../delimited";
import { TIME_HEADING } from "../looks-numeric";

export interface TextLayout {
  width: number;
  /** The line of the first row of data. */
  firstLine: number;
  header: string[] | null;
  /** Indices of the columns to read, and of those that hold something else. */
  kept: number[];
  dropped: number[];
  /** Of those with no heading and nothing in their first rows. */
  blank: number[];
}

const isText = (cell: string): boolean => !isMissing(cell) && !isNumber(cell);
const isDate = (cell: string): boolean => /^\d{1,4}[./-]\w{1,3}[./-]\d{1,4}/.test(cell);

const ID_HEADING = /^(id|idx|index|row|obs|no\.?|#)$/i;

export function isComment({ cells }: Row): boolean {
  return cells[0].startsWith("#") && !/^#(n\/?a|\w+(\/0)?[!?])$/i.test(cells[0]);
}

function countsUp(cells: readonly string[]): boolean {
  return cells.every((cell, at) => /^\d+$/.test(cell) && Number(cell) === Number(cells[0]) + at);
}

function rises(cells: readonly string[]): boolean {
  const numbers = cells.map((cell) => Number(cell.replace(",", ".")));
  return numbers.every((number, at) => at === 0 || number >= numbers[at - 1]);
}

/** Columns may be named 0, 1, 2, as pandas does, or by year. */
function isNumberedHeader(cells: readonly string[], below: readonly Row[]): boolean {
  const [corner, ...rest] = cells;
  if (below.length === 0 || rest.length === 0) return false;
  const firstColumn = below.map((row) => row.cells[0]);
  if (corner === "") return countsUp(rest) && (countsUp(firstColumn) || firstColumn.every(isText));
  if (isText(corner) && !isDate(corner) && firstColumn.every(isDate)) return true;
  const hasDecimals = below.some((row) => row.cells.slice(1).some((cell) => /\d[.,]\d/.test(cell)));
  if (isText(corner)) return rest.length > 1 && countsUp(rest) && hasDecimals;
  return corner === "0" && countsUp(cells) && hasDecimals;
}

const isYear = (cell: string): boolean => /^(19|20)\d\d$/.test(cell);

/** A row of whole numbers may carry on the header: years, or what tells repeated names apart. */
function secondHeader(
  file: string,
  header: readonly string[],
  [row, ...below]: readonly Row[],
): string[] | null {
  const filled = [...row.cells.keys()].filter((column) => row.cells[column] !== "");
  const under = (column: number): string[] => below.map(({ cells }) => cells[column] ?? "");
  if (filled.length < 2 || below.length < 2) return null;
  const names = header.map((name, column) =>
    name === "" || header.indexOf(name) !== header.lastIndexOf(name)
      ? `${name} ${row.cells[column] ?? ""}`.trim()
      : name,
  );
  const nearYears = (cell: string): boolean => Math.abs(parseFloat(cell) - 2000) < 500;
  if (filled.every((column) => isYear(row.cells[column]) && !under(column).some(nearYears)))
    return names;
  const areLabels = filled.every(
    (column) =>
      /^[1-9]\d*$/.test(row.cells[column]) && under(column).some((cell) => /\d[.,]\d/.test(cell)),
  );
  if (!areLabels || new Set(names).size <= new Set(header).size || header.includes("")) return null;
  const cause =
    "this could be a second header row, or the first row of data. Give each column one heading of its own.";
  throw fileError(file, atLine(row.line), cause);
}

/** A title may hold a number, as in "Prices, 2024", but it comes before the column names. */
function firstDataRow(rows: readonly Row[], width: number): number {
  const isHeader = ({ cells }: Row): boolean =>
    !cells.some(isNumber) &&
    cells.filter(isText).length >= width - 1 &&
    isText(cells[width - 1] ?? "");
  const isData = ({ cells }: Row): boolean => cells.some(isNumber) && !cells.some(isText);
  const clean = rows.findIndex(isData);
  const top = rows.slice(0, Math.min(clean < 0 ? Infinity : clean, 10, rows.length - 1));
  const header = top.findIndex(isHeader);

  function startsData({ cells }: Row, below?: Row): boolean {
    const isLabelled = isText(cells[0]) && !isDate(cells[0]);
    if (cells.some(isNumber)) return header >= 0 || !isLabelled || cells.length === width;
    // Under several rows of headings, pandas puts the name of the index on a row of its own.
    if (isLabelled && isDate(below?.cells[0] ?? "")) return false;
    // A row of gaps is data, but a title is not, nor a row of units with dashes for none.
    const isGaps = cells.length === width && cells.slice(width > 1 ? 1 : 0).every(isMissing);
    const isUnits = cells[0] === "-" || (cells[0] === "" && cells.includes("-"));
    return isGaps && !isUnits && (header >= 0 || !isLabelled);
  }
  return rows.findIndex((row, index) => index > header && startsData(row, rows[index + 1]));
}

function headerAmong(above: readonly Row[], width: number, delimiter: Delimiter): string[] | null {
  const named = above.flatMap((row) => {
    // numpy.savetxt writes its header as a comment.
    const first = row.cells[0].replace(/^#\s*/, "");
    const bare = delimiter === " " && first === "" ? [] : [first];
    const cells = isComment(row) ? [...bare, ...row.cells.slice(1)] : row.cells;
    if (cells.filter(Boolean).length < Math.min(2, width - 1)) return [];
    if (cells.length >= width && !cells.slice(width).some(Boolean)) return [cells.slice(0, width)];
    return [];
  });
  if (delimiter === " " || width === 1) return named.at(-1) ?? null;
  const [first, second] = named;
  // Headings that repeat are told apart by the next row, as in "Close" over "AAPL".
  const repeats = second && new Set(first.filter(Boolean)).size < first.filter(Boolean).length;
  return repeats ? first.map((name, at) => `${name} ${second[at]}`.trim()) : (first ?? null);
}

export function layoutOf(
  file: string,
  sample: readonly Row[],
  delimiter: Delimiter,
  asSeries: boolean,
): TextLayout {
  const rows = sample.filter((row) => !isComment(row));
  const width = usualWidth(rows.filter(({ cells }) => cells.some(isNumber)));
  const start = firstDataRow(rows, width);
  if (width === 0 || start < 0) throw fileError(file, null, "it holds no rows of numbers.");

  let body = rows.slice(start);
  const above = sample.filter(({ line }) => line < body[0].line);
  let header = headerAmong(above, width, delimiter);
  if (!header && isNumberedHeader(body[0].cells, body.slice(1))) {
    header = fitted(file, body[0], width);
    body = body.slice(1);
  }
  const joined = header && secondHeader(file, header, body);
  if (joined) [header, body] = [joined, body.slice(1)];
  const columns = Array.from({ length: width }, (_, column) =>
    body.map(({ cells }) => cells[column] ?? ""),
  );
  // R's write.table gives the column of row names no heading.
  const last = above.at(-1)?.cells;
  if (!header && last?.length === width - 1 && width > 2 && countsUp(columns[0])) {
    header = ["", ...last];
  }

  const kept: number[] = [];
  const dropped: number[] = [];
  const blank: number[] = [];
  for (const [column, cells] of columns.entries()) {
    if (!header?.[column] && cells.every((cell) => cell === "")) {
      blank.push(column);
      continue;
    }
    const isIndex = column === 0 && /^(Unnamed: 0)?$/.test(header?.[0] ?? "none") && width > 1;
    const texts = cells.filter(isText);
    // A spreadsheet may save its dates as numbers of days.
    const heading = header?.[column] ?? "";
    const isDated = /^(date|datetime|timestamp)$/i.test(heading);
    const isCounter = ID_HEADING.test(heading) || (asSeries && TIME_HEADING.test(heading));
    const onlyCounts = column === 0 && width > 1 && isCounter && rises(cells);
    const isWords = texts.length > cells.filter(isNumber).length;
    (isIndex || isDated || onlyCounts || isWords ? dropped : kept).push(column);
  }
  if (kept.length === 0) {
    const cause = `expected numbers, but found ${quote(body[0].cells.at(-1) ?? "")}.`;
    throw fileError(file, atLine(body[0].line), cause);
  }
  return { width, firstLine: body[0].line, header, kept, dropped, blank };
}
