import { concatenate, NEWLINE } from "../../../../io/bytes";
import { contentOf } from "../../../../io/content";
import { decodeText, isUtf16 } from "../../../../io/encoding";
import { withSource, type ByteSource, type FileRef } from "../../../../io/source";
import { formatBytes, formatCount, quote } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import { firstRepeated } from "../../populations/names";
import { cutFile, type FileInfo, type StreamedFile } from "../reader";

export interface VcfFile extends StreamedFile {
  format: "vcf";
}

export const FIXED_COLUMNS = "#CHROM POS ID REF ALT QUAL FILTER INFO FORMAT".split(" ");

export const MAX_HEADER_BYTES = 2 ** 27;
const DESCRIPTIONS = { plain: "VCF", bgzf: "VCF, BGZF", gzip: "VCF, plain gzip" };

function checkEncoding(name: string, head: Uint8Array): void {
  if (isUtf16(head)) {
    const cause = "this VCF was saved as UTF-16. Convert it with: iconv -f UTF-16 -t UTF-8";
    throw fileError(name, "line 1", cause);
  }
  if (/^[^\n]*\r[^\r\n]/.test(decodeText(head.subarray(0, 1000)))) {
    const cause = "its lines end with a carriage return alone. Convert it with: tr '\\r' '\\n'";
    throw fileError(name, "line 1", cause);
  }
}

function* leadingLines(source: ByteSource): Generator<string> {
  let started: Uint8Array[] = [];
  let size = 0;
  for (const part of contentOf(source)) {
    if (size === 0) checkEncoding(source.name, part);
    size += part.length;
    if (size > MAX_HEADER_BYTES) {
      const cause = `its header is longer than ${formatBytes(MAX_HEADER_BYTES)}, the limit.`;
      throw fileError(source.name, null, cause);
    }
    let from = 0;
    for (let end = part.indexOf(NEWLINE); end >= 0; end = part.indexOf(NEWLINE, from)) {
      yield decodeText(concatenate([...started, part.subarray(from, end)]));
      started = [];
      from = end + 1;
    }
    started.push(part.subarray(from));
  }
  yield decodeText(concatenate(started));
}

export function columnsOf(line: string): string[] {
  return line.trimEnd().split("\t");
}

function headerFault(columns: string[]): string | null {
  if (columns.length === 1) return "the columns of a VCF must be separated by tabs; these are not.";
  const wrong = FIXED_COLUMNS.findIndex((name, at) => (columns[at] ?? name).toUpperCase() !== name);
  if (wrong >= 0) {
    return `column ${wrong + 1} should be ${FIXED_COLUMNS[wrong]}, not ${quote(columns[wrong])}.`;
  }
  const samples = columns.slice(FIXED_COLUMNS.length);
  if (samples.length === 0) return "this VCF has no sample columns, so it holds no genotypes.";
  const repeated = firstRepeated(samples);
  if (repeated === undefined) return null;
  return `two samples are named ${quote(repeated)}. Rename one with bcftools reheader.`;
}

/** From a ##contig line, if it gives a length. */
export function addContig(lengths: Map<string, number>, line: string): void {
  const name = /[<,]\s*ID=([^,>]+)/.exec(line)?.[1];
  const length = /[<,]\s*length=(\d+)/.exec(line)?.[1];
  if (name && length) lengths.set(name, Number(length));
}

export function readHeader(
  file: string,
  lines: Iterable<string>,
): Pick<FileInfo, "samples" | "contigLengths" | "notes" | "alleleOne" | "positions"> {
  const contigLengths = new Map<string, number>();
  const notes: string[] = [];
  let number = 0;
  const place = (): string => `line ${formatCount(number)}`;
  for (const line of lines) {
    number++;
    if (line.startsWith("##contig")) {
      addContig(contigLengths, line);
    } else if (line.startsWith("##source=tskit")) {
      notes.push("tskit wrote this file, so ALT is probably the derived allele: try it as given.");
    } else if (line.startsWith("#CHROM")) {
      const columns = columnsOf(line);
      const fault = headerFault(columns);
      if (fault) throw fileError(file, place(), fault);
      const samples = columns.slice(FIXED_COLUMNS.length);
      return { samples, contigLengths, notes, alleleOne: "alt", positions: "own" };
    } else if (!line.startsWith("#") && line.trim() !== "") {
      const cause = line.startsWith('"#')
        ? "this header line is in quotes, as a spreadsheet saves it. Use the original VCF."
        : `expected the header's #CHROM line before any other text, and found ${quote(line)}.`;
      throw fileError(file, place(), cause);
    }
  }
  const cause = "the file ends in its header, before the #CHROM line: it may be truncated.";
  throw fileError(file, place(), cause);
}

export function open(ref: FileRef): VcfFile {
  return withSource(ref, (source) => {
    const cut = cutFile(source);
    const description = DESCRIPTIONS[cut.pieces.container];
    const header = readHeader(ref.name, leadingLines(source));
    return { format: "vcf", ref, description, ...cut, ...header };
  });
}
