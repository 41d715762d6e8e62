/** Numbers as they stand in a spreadsheet's cells. */
import { quote } from "../report/format";
import { fileError } from "../report/input-error";
import { atLine, type Delimiter, type Row } from "./delimited";

export type DecimalMark = "." | ",";

const PLAIN = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const MISSING = /^([+-]?nan|n\/?a|n\.a\.|#n\/a|#na|<na>|null|none|missing|\\n|[.?–—-]|--|)$/i;
const INFINITE = /^([+-]?)(inf|infinity|∞)$/i;
const GROUPED = {
  ".": /^[+-]?[1-9]\d{0,2}([, '’]\d{3})+(\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}([. '’]\d{3})+(,\d*)?$/,
};
const LONGEST_NUMBER = 400;

export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

/** NaN for a gap, and null for what is not a number. */
export function parseNumber(cell: string, mark: DecimalMark = "."): number | null {
  if (mark === "." && PLAIN.test(cell)) return Number(cell);
  if (isMissing(cell)) return NaN;
  if (cell.length > LONGEST_NUMBER) return null;
  let text = cell
    .replace(/[−–]/g, "-")
    .replace(/\s/g, " ")
    .replace(/^\((.+)\)$/, "-$1")
    .replace(/^([+-]?)[$€£¥] ?| ?[$€£¥]$/, "$1")
    // Fortran writes a double's exponent with a D.
    .replace(/(?<=\d)d(?=[+-]\d+$)/i, "e");
  const infinite = INFINITE.exec(text);
  if (infinite) return infinite[1] === "-" ? -Infinity : Infinity;

  const percent = text.endsWith("%");
  if (percent) text = text.slice(0, -1).trimEnd();
  if (GROUPED[mark].test(text)) text = text.replace(mark === "." ? /[, '’]/g : /[. '’]/g, "");
  if (mark === "," && text.includes(".")) return null;
  text = text.replace(mark, ".");
  return PLAIN.test(text) ? Number(text) / (percent ? 100 : 1) : null;
}

/** With either decimal mark. A gap is not a number. */
export function isNumber(cell: string): boolean {
  return !isMissing(cell) && (parseNumber(cell, ".") ?? parseNumber(cell, ",")) !== null;
}

/** By the first cell that can be read one way only. If all are like 1,234, the table is refused. */
export function decimalMarkOf(
  file: string,
  rows: Iterable<Row>,
  delimiter: Delimiter,
): DecimalMark {
  let doubtful: { cell: string; place: string } | undefined;
  for (const { line, cells } of rows) {
    for (const [column, cell] of cells.entries()) {
      if (!cell.includes(".") && !cell.includes(",")) continue;
      const [point, comma] = [parseNumber(cell, "."), parseNumber(cell, ",")];
      if (Object.is(point, comma)) continue;
      if (point === null || comma === null) return point === null ? "," : ".";
      // Only where semicolons part the cells is a point likely to group thousands.
      if (cell.includes(",") || delimiter === ";") {
        doubtful ??= { cell, place: atLine(line, column) };
      }
    }
  }
  if (!doubtful) return ".";
  const { cell, place } = doubtful;
  const cause = `${quote(cell)} could have decimals or thousands, and no other cell tells which. Save the table with commas between cells, decimal points, and no thousands separators.`;
  throw fileError(file, place, cause);
}
