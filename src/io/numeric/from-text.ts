import { quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import { decimalMarkOf, isNumber, parseNumber } from "../cell-numbers";
import { atLine, detectDelimiter, firstRows, fitted, rowsOf, type Row } from "../delimited";
import { requireFits, type NumericTable, type TableOptions } from "./table";
import { isComment, layoutOf } from "./text-layout";

const MAX_COLUMNS = 100_000;
const PRINTED_ARRAY = /^\s*(array\(|tensor\()?\[[\s[]*[\d.-]+[\s,e]/;
const SUMMARY = /^(grand |sub)?(totals?|sum|mean|average):?$/i;

export function tableFromText(
  file: string,
  text: string,
  { asSeries = false }: TableOptions,
): NumericTable {
  if (PRINTED_ARRAY.test(text)) {
    const cause =
      "this is an array as Python prints it, which rounds, wraps and leaves out. Save it with numpy.save or numpy.savetxt.";
    throw fileError(file, null, cause);
  }
  const delimiter = detectDelimiter(text);
  const sample = firstRows(text, delimiter, 100);
  if (sample.some(({ cells }) => cells.length > MAX_COLUMNS)) {
    throw fileError(file, null, "it has more than the limit of 100,000 columns.");
  }
  const { width, firstLine, header, kept, dropped, blank } = layoutOf(
    file,
    sample,
    delimiter,
    asSeries,
  );
  // Where rows have dates, one with no date is only a spacer.
  const withEmpty = asSeries && dropped.length === 0 && delimiter !== " ";

  /** Without comments, repeats of the header, and the totals, notes and empty rows below the table. */
  function* dataRows(): Generator<Row> {
    const footer: Row[] = [];
    for (const row of rowsOf(text, delimiter, withEmpty)) {
      const { line, cells } = row;
      if (line < firstLine || isComment(row)) continue;
      if (!cells.some(Boolean)) {
        if (cells.length === width) footer.push(row);
        continue;
      }
      if (header?.every((name, at) => name === cells[at]) && !cells.some(isNumber)) continue;
      const isNote =
        /^\p{L}.* /u.test(delimiter === " " ? cells.join(" ") : cells[0]) &&
        (delimiter === " " ? cells.length !== width : width > 1 && !cells.slice(1).some(Boolean)) &&
        kept[0] === 0;
      if (isNote || SUMMARY.test(cells[0])) footer.push(row);
      else {
        if (footer.length > 0) yield* footer.splice(0);
        yield row;
      }
    }
  }
  function* keptCells(): Generator<Row> {
    const isKept = new Set(kept);
    for (const { line, cells } of dataRows()) {
      yield { line, cells: cells.map((cell, column) => (isKept.has(column) ? cell : "")) };
    }
  }

  const mark = decimalMarkOf(file, keptCells(), delimiter);
  const lines: number[] = [];
  const labels: string[] | undefined = asSeries && dropped.length > 0 ? [] : undefined;
  let values = new Float64Array(Math.max(4096, kept.length));
  let count = 0;
  for (const row of dataRows()) {
    const cells = fitted(file, row, width);
    const late = blank.find((column) => cells[column] !== "");
    if (late !== undefined) {
      const cause = "this column was empty so far, and has no heading. Give every column one.";
      throw fileError(file, atLine(row.line, late), cause);
    }
    requireFits(file, null, count + kept.length);
    if (count + kept.length > values.length) {
      const larger = new Float64Array(2 * values.length);
      larger.set(values);
      values = larger;
    }
    for (const column of kept) {
      const value = parseNumber(cells[column], mark);
      if (value === null) {
        const why = isNumber(cells[column])
          ? `does not have the decimal ${mark === "." ? "point" : "comma"} that earlier cells have`
          : "is not a number";
        throw fileError(file, atLine(row.line, column), `${quote(cells[column])} ${why}.`);
      }
      values[count++] = value;
    }
    lines.push(row.line);
    labels?.push(cells[dropped[0]]);
  }
  if (count === 0) throw fileError(file, null, "it holds no rows of numbers.");

  const nameOf = (column: number): string => header?.[column] || `column ${column + 1}`;
  return {
    rows: lines.length,
    columns: kept.length,
    names: header && kept.map(nameOf),
    values: values.slice(0, count),
    dropped: dropped.map(nameOf),
    labels,
    dtype: "float64",
    placeOf: (row, column) => atLine(lines[row], kept[column]),
  };
}
