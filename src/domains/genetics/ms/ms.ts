/** The output of ms, and of programs that copy its format, a replicate at a time. */
import { sum } from "../../../analysis/statistics";
import { SLASH, ZERO } from "../../../io/bytes";
import type { ByteSource } from "../../../io/source";
import { formatBytes, formatCount, plural, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { parseMsCommand, type MsCommand } from "../ms-command";
import { isSplittable, MsLines } from "./ms-lines";

export interface MsHeader {
  /** Null where the file begins with its first replicate. */
  command: MsCommand | null;
  haplotypes: number;
  /** Whether `msReplicates` can be given a range. */
  splittable: boolean;
}

export interface MsReplicate {
  sites: number;
  /** 0 or 1, at `haplotype * stride + site`. The next replicate overwrites it. */
  alleles: Uint8Array;
  /** A multiple of 4; the padding is 0. */
  stride: number;
  /** As written, which for ms is a fraction of the sequence. Call it before the next replicate. */
  positions(): Float64Array;
}

const MAX_REPLICATE_BYTES = 2 ** 30;
const decoder = new TextDecoder();

const isSeparator = (line: Uint8Array): boolean => line[0] === SLASH && line[1] === SLASH;
const startsWithDigit = (line: Uint8Array): boolean => line[0] >= ZERO && line[0] <= ZERO + 9;
const startOf = (line: Uint8Array): string => decoder.decode(line.subarray(0, 65_536));

/** Passes over trees and times, which come first. */
function readSiteCount(lines: MsLines): number {
  for (let line = lines.next(); line && !isSeparator(line); line = lines.next()) {
    const [, count] = /^segsites:\s*(.*)/.exec(decoder.decode(line.subarray(0, 40))) ?? [];
    if (count === undefined) continue;
    if (/^\d+$/.test(count)) return Number(count);
    throw lines.fault(`segsites must be a whole number, not ${quote(count)}.`);
  }
  throw lines.fault(
    "a replicate ends here with no segsites line. The file was cut, or ms ran without -t.",
  );
}

function readPositions(lines: MsLines, sites: number): () => Float64Array {
  const line = lines.next();
  if (!line || !startOf(line.subarray(0, 10)).startsWith("positions:")) {
    throw lines.fault("a line of positions must follow segsites.");
  }
  return () => {
    const words = decoder.decode(line.subarray(10)).trim().split(/\s+/);
    const wrong = words.find((word) => !(Number(word) >= 0));
    if (wrong === undefined && words.length === sites) return Float64Array.from(words, Number);
    throw lines.fault(
      wrong === undefined
        ? `the replicate that ends here has ${plural(words.length, "position")} for ${plural(sites, "site")}.`
        : `the replicate that ends here has the position ${quote(wrong)}.`,
    );
  };
}

/** Turns characters into 0 and 1, four at a time. */
function storeHaplotype(lines: MsLines, line: Uint8Array, row: Uint8Array): void {
  row.fill(ZERO, line.length).set(line);
  const words = new Int32Array(row.buffer, row.byteOffset, row.length / 4);
  let seen = 0;
  for (let at = 0; at < words.length; at++) seen |= words[at] ^= 0x30303030;
  if ((seen & ~0x01010101) === 0) return;
  const site = row.findIndex((allele) => allele > 1);
  const found = quote(String.fromCharCode(line[site]));
  throw lines.fault(`site ${formatCount(site + 1)} is ${found}, and only 0 and 1 are alleles.`);
}

/** Files may be joined with cat, as long as they are of one model. */
function checkJoin(lines: MsLines, line: Uint8Array, { command }: MsHeader): void {
  const other = command && !startsWithDigit(line) && parseMsCommand(startOf(line));
  if (other && other.model !== command.model) {
    throw lines.fault("the output of another command begins here. Give each model its own file.");
  }
}

/** The replicates whose `//` lies in a range of bytes: by default, all. */
export function* msReplicates(
  source: ByteSource,
  header: MsHeader,
  { from, to } = { from: 0, to: Infinity },
): Generator<MsReplicate> {
  const { haplotypes } = header;
  const lines = new MsLines(source, from);
  let buffer = new Uint8Array(0);
  let line = lines.next();
  while (line && !isSeparator(line) && lines.offset < to) line = lines.next();

  while (line && lines.offset < to) {
    const sites = readSiteCount(lines);
    const stride = 4 * Math.ceil(sites / 4);
    const bytes = stride * haplotypes;
    if (bytes > MAX_REPLICATE_BYTES) {
      throw lines.fault(`a replicate may hold at most ${formatBytes(MAX_REPLICATE_BYTES)}.`);
    }
    if (bytes > buffer.length) buffer = new Uint8Array(Math.ceil(bytes * 1.1));
    const positions = sites > 0 ? readPositions(lines, sites) : () => new Float64Array(0);

    for (let found = 0; sites > 0 && found < haplotypes;) {
      line = lines.next();
      if (line?.length === 0) continue;
      if (!line || isSeparator(line)) {
        throw lines.fault(
          `a replicate ends here after ${formatCount(found)} of its ${plural(haplotypes, "haplotype")}.`,
        );
      }
      if (line.length !== sites) {
        throw lines.fault(
          `this haplotype has ${plural(line.length, "site")}, and segsites says ${formatCount(sites)}.`,
        );
      }
      storeHaplotype(lines, line, buffer.subarray(found * stride, ++found * stride));
    }
    yield { sites, alleles: buffer.subarray(0, bytes), stride, positions };

    // Only a joined file's seeds may start with a digit here, and they follow its command.
    let afterWords = false;
    for (line = lines.next(); line && !isSeparator(line); line = lines.next()) {
      if (line.length === 0) continue;
      if (startsWithDigit(line) ? !afterWords : startOf(line).startsWith("segsites:")) {
        throw lines.fault(
          `the replicate already has its ${plural(sites > 0 ? haplotypes : 0, "haplotype")}, so // should come before this line.`,
        );
      }
      checkJoin(lines, line, header);
      afterWords = !startsWithDigit(line);
    }
  }
}

/** For a file with no command line. */
function countHaplotypes(source: ByteSource): number {
  const lines = new MsLines(source);
  let count = 0;
  let inReplicate = false;
  for (let line = lines.next(); line; line = lines.next()) {
    if (inReplicate && startsWithDigit(line)) count++;
    else if (count > 0 && line.length > 0) break;
    else inReplicate ||= isSeparator(line);
  }
  if (count === 0) throw fileError(source.name, null, "there is no haplotype in this ms output.");
  return count;
}

export function readMsHeader(source: ByteSource): MsHeader {
  const lines = new MsLines(source);
  const splittable = isSplittable(source);
  for (let line = lines.next(); line && !isSeparator(line); line = lines.next()) {
    const command = parseMsCommand(startOf(line));
    if (!command) continue;
    const { haplotypes, populations } = command;
    if (populations && sum(populations) !== haplotypes) {
      throw lines.fault(`the sizes after -I do not add up to ${plural(haplotypes, "haplotype")}.`);
    }
    return { command, haplotypes, splittable };
  }
  return { command: null, haplotypes: countHaplotypes(source), splittable };
}
