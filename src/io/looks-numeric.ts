import type { Sniffed } from "./sniff";

const NUMBER = /^[(+−$€£-]*(\d[\d.]*|\.\d+)([ed][+-]?\d+)?[%)]?$/i;

/** The heading of a column that says when each row was taken, with or without a unit. */
export const TIME_HEADING =
  /^(t|time|time_?step|step|tick|day|week|month|quarter|year|period|epoch|dat(e|um)|datetime|timestamp)([ _]?[([]?(m?s|sec|seconds|min|h|days)[)\]]?)?$/i;

/** The heading of a regression's response. */
export const RESPONSE_HEADING = /^(y|response|outcome|target)$/i;

/** The words of a text's first line that is no comment. */
export function firstHeadings({ kind, text }: Sniffed): string[] {
  if (kind !== "text") return [];
  return /^[^#\r\n].*/m.exec(text)?.[0].match(/[^\s,;|"]+/g) ?? [];
}

/** NumPy's code for the elements of a .npy file, such as "f8", or null for any other file. */
export function npyTypeOf({ head, text }: Sniffed): string | null {
  if (head[0] !== 0x93 || !text.startsWith("NUMPY", 1)) return null;
  return /['"]descr['"]:\s*['"][<>|=]?(\w+)/.exec(text)?.[1] ?? "";
}

/** Whether a file starts like one that numeric-table.ts reads. An HDF5 file's start does not tell. */
export function looksNumeric(file: Sniffed): boolean {
  if (npyTypeOf(file) !== null) return true;
  if (file.kind !== "text") return false;
  const lines = file.text.split(/[\r\n]+/, 60).filter((line) => /^\s*[^#\s]/.test(line));
  const numeric = lines.filter((line) => {
    const cells = line.split(/[\s,;|"]+/, 40).filter((cell) => /\w/.test(cell));
    const numbers = cells.filter((cell) => NUMBER.test(cell)).length;
    // A date, a time and a name may stand beside one number, but a sentence may not.
    return numbers > 0 && cells.length - numbers <= Math.max(3, numbers);
  });
  return numeric.length > 0 && 2 * numeric.length >= lines.length - 3;
}

/** Up to this many rows that each begin with a name are more likely results than data. */
const FEW_ROWS = 40;

/**
 * How far a file that looks numeric points to a study of numbers: a log, or a few results, do not.
 * `isMarked` if it has a sign of that study's own, such as dates.
 */
export function confidenceInNumbers(
  file: Sniffed,
  isMarked = false,
): "likely" | "possible" | "if asked" {
  const ofTable = isMarked ? "likely" : "possible";
  if (file.kind !== "text" || npyTypeOf(file) !== null) return ofTable;
  const lines = file.text.split(/[\r\n]+/, 60).filter((line) => /^\s*[^#\s]/.test(line));
  const rows = lines.slice(Math.min(4, lines.length >> 1)).map((line) => {
    const isDelimited = /[\t,;|]/.test(line);
    const cells = line
      .replaceAll('"', "")
      .trim()
      .split(isDelimited ? /\s*[\t,;|]\s*/ : /\s+/, 40);
    const words = cells.filter(
      (cell) => /\p{L}{2}/u.test(cell) && !/^(nan?|inf|null)$/i.test(cell),
    );
    // Between spaces, one name may stand at either end. Twenty digits are alleles, not a number.
    const isLabel = (word: string): boolean =>
      word === cells[0] || (word === cells.at(-1) && /^[\p{L}\d_-]+$/u.test(word));
    const isPlain = isDelimited || (words.length < 2 && words.every(isLabel));
    const isRow = isPlain && cells.some((cell) => NUMBER.test(cell) && !/^\d{20}/.test(cell));
    return { isRow, isNamed: words[0] === cells[0] && /^\p{L}/u.test(cells[0]) };
  });
  const isTable = rows.filter(({ isRow }) => isRow).length > 0.6 * rows.length;
  const areResults = lines.length <= FEW_ROWS && rows.every(({ isNamed }) => isNamed);
  return isTable && (isMarked || !areResults) ? ofTable : "if asked";
}
