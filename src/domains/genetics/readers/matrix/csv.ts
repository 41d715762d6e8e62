import { HASH, ZERO } from "../../../../io/bytes";
import { splitLine } from "../../../../io/delimited";
import { decodeText } from "../../../../io/encoding";
import { formatCount, plural, quote } from "../../../../report/format";
import { Call } from "../../kernels/calls";
import { lineReader } from "../lines";
import { LineFault, type ReadContext, type Reader } from "../reader";
import { HaplotypeWriter, SiteWriter } from "../row-writers";
import { ONLY_ALLELES, WRONG_ALLELE } from "./axes";
import { alleleIn, isBlank, type CsvFile, type CsvLayout } from "./csv-layout";

export { open } from "./csv-layout";

const CALLS = Int8Array.of(Call.Ref, Call.Alt, Call.Missing);

const MOST_SPELLINGS = 8;

interface Spelling {
  bytes: Uint8Array;
  allele: number;
}

/** Fills `alleles` from a line. Returns false for a line that is no row. */
type RowParser = (text: Uint8Array, from: number, to: number) => boolean;

function rowParser({ separator, labelled, columns }: CsvLayout, alleles: Uint8Array): RowParser {
  const between = separator.charCodeAt(0);
  const known = new Map<string, number>();
  const spellings: Spelling[] = [];

  /** Nearly every row is single digits, which are far faster to take as bytes than to split. */
  function takeDigits(text: Uint8Array, from: number, to: number): boolean {
    if (to - from !== 2 * columns - 1) return false;
    let seen = (alleles[0] = text[from] ^ ZERO);
    for (let column = 1, at = from + 1; column < columns; column++, at += 2) {
      seen |= ((text[at] ^ between) << 1) | (alleles[column] = text[at + 1] ^ ZERO);
    }
    return seen < 2;
  }

  /** The rest mostly repeat a few spellings, such as NA or 1.0, which need no decoding. */
  function takeSpellings(text: Uint8Array, at: number, to: number): boolean {
    for (let column = 0; column < columns; column++) {
      const spelling = spellingAt(text, at, to);
      if (!spelling) return false;
      alleles[column] = spelling.allele;
      at += spelling.bytes.length + 1;
    }
    return at === to + 1;
  }

  function spellingAt(text: Uint8Array, at: number, to: number): Spelling | undefined {
    for (const spelling of spellings) {
      const { bytes } = spelling;
      const end = at + bytes.length;
      let same = end === to || (end < to && text[end] === between);
      for (let index = 0; same && index < bytes.length; index++)
        same = text[at + index] === bytes[index];
      if (same) return spelling;
    }
    return undefined;
  }

  function learn(cell: string): number {
    const allele = alleleIn(cell);
    known.set(cell, allele);
    // A row of nothing but empty cells is blank, which only the slow way can tell.
    if (allele === WRONG_ALLELE || cell === "" || spellings.length === MOST_SPELLINGS)
      return allele;
    spellings.push({ bytes: new TextEncoder().encode(cell), allele });
    return allele;
  }

  return (text, from, to) => {
    const first = labelled ? text.indexOf(between, from) + 1 : from;
    const usual = first >= from && text[from] !== HASH;
    if (usual && (takeDigits(text, first, to) || takeSpellings(text, first, to))) return true;
    const line = decodeText(text.subarray(from, to));
    if (isBlank(line)) return false;
    const cells = splitLine(line, separator).slice(Number(labelled));
    if (cells.length < columns || cells.slice(columns).some(Boolean)) {
      throw new LineFault(
        `this row has ${plural(cells.length, "cell")}, and the first has ${formatCount(columns)}.`,
      );
    }
    for (let column = 0; column < columns; column++) {
      const cell = cells[column];
      alleles[column] = known.get(cell) ?? learn(cell);
      if (alleles[column] !== WRONG_ALLELE) continue;
      const place = formatCount(column + 1 + Number(labelled));
      throw new LineFault(`column ${place} has ${quote(cell)}, but ${ONLY_ALLELES}`);
    }
    return true;
  };
}

export function createReader(file: CsvFile, context: ReadContext): Reader {
  const { columns, headerLines } = file.layout;
  const alleles = new Uint8Array(columns);
  const parse = rowParser(file.layout, alleles);
  const writer = file.sitesFirst
    ? new SiteWriter(context, columns, 1)
    : new HaplotypeWriter(context, file.samples.length, columns);
  let haplotype = 0;

  return lineReader(file, context.timer, {
    headerLines,
    onLine(text, from, to) {
      if (!parse(text, from, to)) return;
      if (writer instanceof HaplotypeWriter) return writer.add(haplotype++, alleles);
      const { calls, at } = writer;
      for (let column = 0; column < columns; column++) calls[at + column] = CALLS[alleles[column]];
      writer.keep();
    },
    endOfPiece: () => writer.flush(),
  });
}
