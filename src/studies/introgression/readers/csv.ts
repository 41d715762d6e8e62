import { decodeText } from "../../../io/content";
import { formatCount, plural, quote } from "../../../report/format";
import { Call } from "./calls";
import { alleleIn, cellsOf, isBlank, type CsvLayout } from "./csv-layout";
import { lineReader, ZERO, type LineParser } from "./lines";
import { ONLY_ALLELES, WRONG_ALLELE } from "./matrix";
import { LineFault, type FileOf, type ReadContext, type Reader } from "./reader";
import { HaplotypeWriter, SiteWriter } from "./row-writers";

const CALLS = Int8Array.of(Call.Ref, Call.Alt, Call.Missing);

/** Fills `alleles` from a line. Returns false for a line that is no row. */
type RowParser = (text: Uint8Array, from: number, to: number) => boolean;

function rowParser({ separator, labelled, columns }: CsvLayout, alleles: Uint8Array): RowParser {
  const between = separator.charCodeAt(0);
  const known = new Map<string, number>();

  /** Nearly every row is single digits. */
  function takeDigits(text: Uint8Array, from: number, to: number): boolean {
    if (labelled) from = text.indexOf(between, from) + 1;
    if (to - from !== 2 * columns - 1) return false;
    let seen = (alleles[0] = text[from] ^ ZERO);
    for (let column = 1, at = from + 1; column < columns; column++, at += 2) {
      seen |= ((text[at] ^ between) << 1) | (alleles[column] = text[at + 1] ^ ZERO);
    }
    return seen < 2;
  }

  return (text, from, to) => {
    if (takeDigits(text, from, to)) return true;
    const line = decodeText(text.subarray(from, to));
    if (isBlank(line)) return false;
    const cells = cellsOf(line, separator).slice(Number(labelled));
    if (cells.length < columns || cells.slice(columns).some(Boolean)) {
      throw new LineFault(
        `this row has ${plural(cells.length, "cell")}, and the first has ${formatCount(columns)}.`,
      );
    }
    for (let column = 0; column < columns; column++) {
      const cell = cells[column];
      if (!known.has(cell)) known.set(cell, alleleIn(cell));
      alleles[column] = known.get(cell) as number;
      if (alleles[column] !== WRONG_ALLELE) continue;
      const place = formatCount(column + 1 + Number(labelled));
      throw new LineFault(`column ${place} has ${quote(cell)}, but ${ONLY_ALLELES}`);
    }
    return true;
  };
}

export function csvReader(file: FileOf<"csv">, context: ReadContext): Reader {
  const { columns, sitesFirst, headerLines } = file.layout;
  const alleles = new Uint8Array(columns);
  const parse = rowParser(file.layout, alleles);
  const writer = sitesFirst
    ? new SiteWriter(context, columns, 1)
    : new HaplotypeWriter(context, file.samples.length, 1, columns);
  let haplotype = 0;

  const parser: LineParser = {
    headerLines,
    onLine(text, from, to) {
      if (!parse(text, from, to)) return;
      if (writer instanceof HaplotypeWriter) return writer.add(haplotype++, alleles);
      const { calls, at } = writer;
      for (let column = 0; column < columns; column++) calls[at + column] = CALLS[alleles[column]];
      writer.keep();
    },
    endOfPiece() {
      writer.flush();
      return {};
    },
  };
  return lineReader(file, context.timer, parser);
}
