/** Works out how a 0/1 matrix was written as text: its separator, its labels, and its shape. */
import { splitLine, type Delimiter } from "../../../../io/delimited";
import { decodeText } from "../../../../io/encoding";
import { withSource, type ByteSource, type FileRef } from "../../../../io/source";
import { formatCount } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import { MISSING_CELL } from "../../detect";
import { cutLines, firstLines, LineSplitter } from "../lines";
import { refuseRepeated, type Hints, type StreamedFile } from "../reader";
import {
  alleleOf,
  CLEARLY_LONGER,
  describeMatrix,
  MISSING_ALLELE,
  ONLY_ALLELES,
  WRONG_ALLELE,
  type Axis,
  type MatrixInfo,
} from "./axes";

export interface CsvLayout {
  separator: Delimiter;
  headerLines: number;
  /** Whether each row starts with a label. */
  labelled: boolean;
  /** Cells in a row, without the label. */
  columns: number;
}

export interface CsvFile extends StreamedFile, MatrixInfo {
  format: "csv";
  layout: CsvLayout;
}

/** With a row for each haplotype, the whole matrix is held as bits. */
const MAX_HELD_CELLS = 2 ** 31;
const LABEL_BYTES = 200;
const PUNCTUATION = ["\t", ";", ",", "|"] as const;

export function alleleIn(cell: string): number {
  if (MISSING_CELL.test(cell)) return MISSING_ALLELE;
  const value = /^(true|false)$/i.test(cell)
    ? Number(/^t/i.test(cell))
    : Number(cell.replace(",", "."));
  return Number.isNaN(value) ? WRONG_ALLELE : alleleOf(value);
}

/** A comment, or a row with nothing in it. */
export function isBlank(line: string): boolean {
  return /^\s*"?#|^[\s,;|"]*$/.test(line);
}

const isLabel = (cell: string): boolean => alleleIn(cell) === WRONG_ALLELE;
const isTwo = (cell: string): boolean => Number(cell.replace(",", ".")) === 2;

function findTable(lines: readonly string[], file: string): CsvLayout & { names?: string[] } {
  const last = lines.findLast((line) => !isBlank(line)) ?? "";
  const separator = PUNCTUATION.find((each) => last.trim().includes(each)) ?? " ";
  const rows = lines.map((line) => (isBlank(line) ? [] : splitLine(line, separator)));
  const isData = (cells: readonly string[]): boolean =>
    cells.filter(Boolean).length > 2 && !cells.slice(1).some(isLabel);
  const headerLines = rows.findIndex(isData);
  // A row of counts must not pass for headings, which are either words or all different.
  const isCounts = (cells: readonly string[]): boolean =>
    cells.slice(1).some(isTwo) &&
    cells.slice(1).every((cell) => isTwo(cell) || !isLabel(cell)) &&
    new Set(cells).size < cells.length;
  const above = headerLines < 0 ? rows : rows.slice(0, headerLines);
  if (headerLines < 0 || above.some(isCounts)) {
    const line = above.findIndex(isCounts);
    const [place, found] =
      line < 0 ? [null, "no row has only alleles"] : [`line ${line + 1}`, "it has 2"];
    throw fileError(file, place, `${found}, but ${ONLY_ALLELES}`);
  }
  const data = rows.slice(headerLines).filter((cells) => cells.length > 0);
  const firsts = data.map(([first]) => first);
  // An index counts up from 0 or 1, so its first values look like alleles.
  const labelled = 2 * firsts.filter(isLabel).length >= firsts.length;
  const trailing = data.every((cells) => cells.at(-1) === "");
  const columns = (data[0]?.length ?? 0) - Number(labelled) - Number(trailing);
  const header = rows
    .slice(0, headerLines)
    .findLast((cells) => cells.filter(Boolean).length >= columns);
  const names = header?.slice(0, header.findLastIndex(Boolean) + 1).slice(-columns);
  return { separator, headerLines, labelled, columns, names };
}

/** Counts the rows and collects their labels, giving up once there are `enough`. */
function surveyRows(source: ByteSource, table: CsvLayout, enough: number): Axis {
  const names: string[] = [];
  const splitter: LineSplitter = new LineSplitter((text, from, to) => {
    const start = decodeText(text.subarray(from, Math.min(to, from + LABEL_BYTES)));
    if (splitter.lines < table.headerLines) return;
    if (isBlank(start) && isBlank(decodeText(text.subarray(from, to)))) return;
    names.push(splitLine(start, table.separator)[0]);
  });
  splitter.writeFile(source, () => names.length >= enough);
  return { length: names.length, names: table.labelled ? names : undefined };
}

export function open(ref: FileRef, hints: Hints): CsvFile {
  return withSource(ref, (source) => {
    const lines = firstLines(source, 60);
    const { names, ...table } = findTable(lines, ref.name);
    const tall = Math.max(CLEARLY_LONGER * table.columns, hints.mapped.length + 1);
    const surveyed = surveyRows(source, table, tall);
    const columns = { length: table.columns, names };
    let matrix = describeMatrix(ref, surveyed, columns, hints);
    if (!matrix.sitesFirst && surveyed.length >= tall) {
      const all = surveyRows(source, table, Infinity);
      matrix = describeMatrix(ref, all, columns, { ...hints, orientation: "haplotypes-by-sites" });
    }
    const { samples, sitesFirst } = matrix;
    refuseRepeated(ref.name, null, samples, "haplotypes");
    if (!sitesFirst && table.columns * Math.max(128, samples.length) > MAX_HELD_CELLS) {
      const cause = `with a row for each haplotype, a text matrix may have ${formatCount(MAX_HELD_CELLS)} cells. Save it as .npy.`;
      throw fileError(ref.name, null, cause);
    }
    const cut = cutLines(source, !sitesFirst);
    return { format: "csv", description: "0/1 matrix, text", layout: table, ...matrix, ...cut };
  });
}
