/** Text as spreadsheets save it and people paste it, cut into cells. Decode it with content.ts. */
import { formatCount, plural } from "../report/format";
import { fileError, type InputError } from "../report/input-error";

/** In the order that settles a tie. A space stands for any run of spaces and tabs. */
const DELIMITERS = ["\t", ";", "|", ",", " "] as const;
export type Delimiter = (typeof DELIMITERS)[number];

export interface Row {
  line: number;
  /** Trimmed, and without their quotes. */
  cells: string[];
}

/** Far beyond the width that any reader accepts. It only keeps one vast line from filling the memory. */
const MAX_CELLS = 2 ** 21;
const SAMPLE_ROWS = 60;
const SAMPLE_CHARACTERS = 2 ** 21;
const EXCEL_HINT = /^\uFEFF?"?sep=([\t;|,])"?[\t;,]*(?=[\r\n])/i;
const MARKDOWN_RULE = /^[\s|+:]*--[\s|+:-]*$|^\s*\|(\s*:?-+:?\s*\|)+\s*$|^\s*```\w*\s*$/;

export function atLine(line: number, column?: number): string {
  return `line ${formatCount(line)}${column === undefined ? "" : `, column ${formatCount(column + 1)}`}`;
}

function lineEnd(text: string, from: number): number {
  const breaks = /[\r\n]/g;
  breaks.lastIndex = from;
  return breaks.test(text) ? breaks.lastIndex - 1 : text.length;
}

/** Where the cell whose quote opens at `open` ends, or null if that quote is only a character. */
function quotedEnd(text: string, open: number, delimiter: Delimiter): number | null {
  let close = text.indexOf('"', open + 1);
  while (close >= 0 && text[close + 1] === '"') close = text.indexOf('"', close + 2);
  if (close < 0) return null;
  let end = close + 1;
  while (delimiter !== " " && text[end] === " ") end++;
  const follower = delimiter === " " && text[end] === "\t" ? " " : text[end];
  if (end < text.length && !`\r\n${delimiter}`.includes(follower)) return null;
  // Tab-separated text is seldom escaped, so two stray quotes must not swallow the rows between.
  const inside = text.slice(open, close);
  return delimiter === "\t" && inside.includes("\t") && /[\r\n]/.test(inside) ? null : end;
}

function quotedRow(text: string, from: number, delimiter: Delimiter): [string[], end: number] {
  const cells: string[] = [];
  const stops = delimiter === " " ? " \t\r\n" : `${delimiter}\r\n`;
  for (let at = from; ; at++) {
    while (text[at] === " " || (delimiter === " " && text[at] === "\t")) at++;
    const start = at;
    const end = text[at] === '"' ? quotedEnd(text, at, delimiter) : null;
    if (end === null) while (at < text.length && !stops.includes(text[at])) at++;
    else at = end;
    const cell = text.slice(start, at).trim();
    if (end !== null) cells.push(cell.slice(1, -1).replaceAll('""', '"').trim());
    else if (cell !== "" || delimiter !== " ") cells.push(cell);
    if (at >= text.length || text[at] === "\r" || text[at] === "\n") return [cells, at];
  }
}

function plainRow(line: string, delimiter: Delimiter): string[] {
  if (delimiter === " ") return line.trim().split(/[ \t]+/, MAX_CELLS);
  return line.split(delimiter, MAX_CELLS).map((cell) => cell.trim());
}

/**
 * Every row that has something in it, one at a time. They may differ in length. `withEmpty` adds
 * those of empty cells, though not blank lines.
 */
export function* rowsOf(text: string, delimiter: Delimiter, withEmpty = false): Generator<Row> {
  let at = EXCEL_HINT.exec(text)?.[0].length ?? Number(text.startsWith("\uFEFF"));
  for (let next = 1; at < text.length; next++) {
    const line = next;
    let end = lineEnd(text, at);
    const content = text.slice(at, end);
    let cells: string[];
    if (content.includes('"')) {
      [cells, end] = quotedRow(text, at, delimiter);
      next += text.slice(at, end).match(/\r\n?|\n/g)?.length ?? 0;
    } else cells = plainRow(content, delimiter);
    at = end + (text.startsWith("\r\n", end) ? 2 : 1);

    if (delimiter === "|" && content.trimStart().startsWith("|")) {
      cells = cells.slice(1, cells.at(-1) === "" ? -1 : undefined);
    }
    const isRow = cells.some(Boolean) || (withEmpty && /[^ ]/.test(content));
    if (isRow && !MARKDOWN_RULE.test(content)) yield { line, cells };
  }
}

/** The first rows, which is all that a guess about the whole should cost. */
export function firstRows(text: string, delimiter: Delimiter, count = SAMPLE_ROWS): Row[] {
  const rows: Row[] = [];
  for (const row of rowsOf(text, delimiter)) {
    if (rows.push(row) >= count) break;
  }
  return rows;
}

/** The commonest number of cells, and of those that tie the greatest. */
export function usualWidth(rows: readonly Row[]): number {
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  return [...counts].toSorted((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Whether the commas of rows that were cut at spaces are all inside numbers. */
function hasDecimalCommas(rows: readonly Row[]): boolean {
  const body = rows.slice(Math.floor(rows.length / 2));
  const numbers = body.flatMap(({ cells }) => cells).filter((cell) => cell.includes(","));
  if (!numbers.every((cell) => /^[+−-]?\d+,\d+(e[+-]?\d+)?$/i.test(cell))) return false;
  if (usualWidth(body) > 1) return numbers.length > 0;
  // One column such as 1,5 could be two of whole numbers, unless something else tells.
  const heading = rows.findLast(({ cells }) => !/^[+−-]?\d/.test(cells[0]));
  if (heading) return !heading.cells.join("").includes(",") && heading.cells.length === 1;
  return numbers.some((cell) => /,0\d|^-0,/.test(cell));
}

/** The one that cuts most rows into the same number of cells. A single column gets a tab. */
export function detectDelimiter(text: string): Delimiter {
  const hinted = EXCEL_HINT.exec(text)?.[1];
  if (hinted) return hinted as Delimiter;
  const start = text.slice(0, SAMPLE_CHARACTERS);
  const scored = DELIMITERS.map((delimiter) => {
    const all = firstRows(start, delimiter);
    const uncommented = all.filter(({ cells }) => !cells[0].startsWith("#"));
    const rows = uncommented.length > 0 ? uncommented : all;
    const cut = rows.filter(({ cells }) => cells.length > 1);
    const width = usualWidth(cut);
    const even = cut.filter(({ cells }) => cells.length === width).length;
    const score = 2 * cut.length >= rows.length ? even / rows.length : 0;
    return { delimiter, rows, score };
  });
  const spaces = scored[DELIMITERS.length - 1];
  // Any other that fits wins over spaces, and over commas unless those fit far better.
  const handicap = { "\t": 0, ";": 0.01, "|": 0.02, ",": 0.3, " ": 1 };
  const [best] = scored
    .filter(({ score }) => score > 0)
    .toSorted((a, b) => b.score - handicap[b.delimiter] - (a.score - handicap[a.delimiter]));
  if (best?.delimiter === "," && hasDecimalCommas(spaces.rows)) return " ";
  const aligned = spaces.rows.slice(1).every(({ cells }) => /^[\d.e+-]+$/i.test(cells.join("")));
  if (best?.delimiter === "\t" && aligned && spaces.score > best.score) return " ";
  return best?.delimiter ?? "\t";
}

export function raggedRow(file: string, { line, cells }: Row, width: number): InputError {
  const cause = `this row has ${plural(cells.length, "cell")}, but the others have ${formatCount(width)}.`;
  return fileError(file, atLine(line), cause);
}

/** A row's cells, without the empty ones that trail beyond the table's width. */
export function fitted(file: string, row: Row, width: number): string[] {
  const { cells } = row;
  if (cells.length === width) return cells;
  if (cells.length < width || cells.slice(width).some(Boolean)) throw raggedRow(file, row, width);
  return cells.slice(0, width);
}

export interface Delimited {
  delimiter: Delimiter;
  /** Lines above the table that do not span it. */
  titles: Row[];
  /** All of one length. A header, if there is one, is the first. */
  rows: Row[];
}

/** A whole table of modest size. Ragged rows are refused. */
export function readDelimited(
  file: string,
  text: string,
  delimiter = detectDelimiter(text),
): Delimited {
  const all = [...rowsOf(text, delimiter)];
  let width = usualWidth(all.slice(0, SAMPLE_ROWS));
  while (width > 1 && all.every(({ cells }) => !cells[width - 1])) width--;
  const spans = ({ cells }: Row): boolean => width === 1 || cells.slice(1).some(Boolean);
  const first = Math.max(0, all.findIndex(spans));
  const rows = all.slice(first).map((row) => ({ ...row, cells: fitted(file, row, width) }));
  return { delimiter, titles: all.slice(0, first), rows };
}
