/** Text as spreadsheets save it and people paste it, split into cells. */
import Papa from "papaparse";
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

const BLOCK_CHARACTERS = 2 ** 15;
/** Far beyond what any reader accepts. A longer line is cut, so that it cannot fill the memory. */
const MAX_LINE_CHARACTERS = 2 ** 24;
const SAMPLE_ROWS = 60;
const SAMPLE_CHARACTERS = 2 ** 21;
/** Excel's hint of the delimiter, or a byte-order mark. */
const PREAMBLE = /^\uFEFF?"?sep=([\t;|,])"?[\t;,]*(?=[\r\n])|^\uFEFF/i;
const MARKDOWN_RULE = /^[ \t|+:]*--[ \t|+:-]*$|^\s*\|(\s*:?-+:?\s*\|)+\s*$|^\s*```\w*\s*$/;

export function atLine(line: number, column?: number): string {
  return `line ${formatCount(line)}${column === undefined ? "" : `, column ${formatCount(column + 1)}`}`;
}

/** A cell that starts with a quote. Captures that quote and the rest, or only a stray quote. */
function quotedCellPattern(delimiter: Delimiter): RegExp {
  const inside = (without = ""): string => `[^"${without}]*(?:""[^"${without}]*)*"`;
  // Tab-separated text is seldom escaped, so two stray quotes must not swallow the rows between.
  const rest = delimiter === "\t" ? `${inside("\t")}|${inside("\n")}` : inside();
  const [inCell, padding] = [`[^\n${delimiter}]`, delimiter === " " ? "" : " *"];
  return new RegExp(`(?<!${inCell})${padding}(?:(")(${rest})${padding}(?!${inCell})|("))`, "g");
}

/**
 * Papa takes one kind of line end, and takes a quote to open a cell only as its first character. So
 * quoted cells lose their padding, and a stray quote goes behind a \v, which trimming removes.
 * Inside quotes, the same \v tells an empty cell from a run of spaces or a blank line.
 */
function regularised(text: string, delimiter: Delimiter): string {
  const lines = text.replace(/\r\n?/g, "\n");
  const spaced = delimiter === " " ? lines.replaceAll("\t", " ") : lines;
  return spaced.includes('"') ? spaced.replace(quotedCellPattern(delimiter), "$1\v$2$3") : spaced;
}

/** Untrimmed cells. Papa gets a block of lines at a time, since all at once could fill the memory. */
function* split(typed: string, delimiter: Delimiter): Generator<string[]> {
  const text = regularised(typed, delimiter);
  for (let at = 0, size = BLOCK_CHARACTERS; at < text.length;) {
    const lineEnd = text.indexOf("\n", at + size);
    const end = Math.min(lineEnd < 0 ? text.length : lineEnd, at + size + MAX_LINE_CHARACTERS);
    const block = text.slice(at, end);
    const { data, errors } = Papa.parse<string[]>(block, { delimiter, newline: "\n" });
    const endsInQuotes = errors.length > 0 && end < text.length;
    if (endsInQuotes) size *= 2;
    else {
      yield* data;
      at = end + 1;
    }
  }
}

function trimmed(cells: readonly string[], delimiter: Delimiter): string[] {
  return (delimiter === " " ? cells.filter(Boolean) : cells).map((cell) => cell.trim());
}

/** For readers that choose their own lines. The cells are trimmed, and without their quotes. */
export function splitLine(line: string, delimiter: Delimiter): string[] {
  const [cells = []] = split(line, delimiter);
  return trimmed(cells, delimiter);
}

/**
 * Every row that has something in it, one at a time. They may differ in length. `withEmpty` adds
 * those of empty cells, though not blank lines.
 */
export function* rowsOf(text: string, delimiter: Delimiter, withEmpty = false): Generator<Row> {
  let next = 1;
  for (const untrimmed of split(text.replace(PREAMBLE, ""), delimiter)) {
    const line = next++;
    for (const cell of untrimmed) if (cell.includes("\n")) next += cell.split("\n").length - 1;
    let cells = trimmed(untrimmed, delimiter);
    const isMarkdown = delimiter === "|" && cells.length > 1 && /^[ \t]*$/.test(untrimmed[0]);
    if (isMarkdown) cells = cells.slice(1, cells.at(-1) === "" ? -1 : undefined);
    // Most rows start with a letter or a number, and need no closer look.
    if (!/^-?\w/.test(cells[0] ?? "")) {
      const content = untrimmed.join(delimiter);
      const isRow = cells.some(Boolean) || (withEmpty && /[^ ]/.test(content));
      if (!isRow || MARKDOWN_RULE.test(content)) continue;
    }
    yield { line, cells };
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
  const hint = PREAMBLE.exec(text)?.[1];
  const hinted = DELIMITERS.find((delimiter) => delimiter === hint);
  if (hinted) return hinted;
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

interface Delimited {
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
