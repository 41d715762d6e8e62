/** genomics_general's table: a contig, a position, then each sample's bases, as A|T, A/T, AT or W. */
import { largest } from "../../../analysis/statistics";
import { HASH, SLASH, SPACE } from "../../../io/bytes";
import { decodeText } from "../../../io/encoding";
import { withSource, type FileRef } from "../../../io/source";
import { formatCount, plural, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { Call } from "../kernels/calls";
import { MAX_PLOIDY } from "../kernels/rows";
import { noneSkipped, type SkipReason } from "../sites/skips";
import { cutLines, endOfWord, firstLines, lineReader, readPosition, skipSpace } from "./lines";
import { LociBuilder } from "./loci-builder";
import {
  LineFault,
  refuseRepeated,
  type ReadContext,
  type Reader,
  type StreamedFile,
} from "./reader";
import { SiteWriter } from "./row-writers";

export interface GenoFile extends StreamedFile {
  format: "geno";
  headerLines: number;
  slots: number;
  /** Whether a single letter stands for two alleles. */
  diploidLetters: boolean;
}

const BAR = 124;
const BASES = "ACGT";
const HETEROZYGOTES = { K: "GT", M: "AC", R: "AG", S: "CG", W: "AT", Y: "CT" };
const [MISSING, OTHER] = [4, 5];

/** A letter's place in `BASES`, and for an IUPAC code of two bases, the places of both. */
const CODES = new Uint8Array(256).fill(OTHER);
const PAIRS = new Map<number, number[]>();
for (const spell of [(letter: string) => letter, (letter: string) => letter.toLowerCase()]) {
  const byteOf = (letter: string): number => spell(letter).charCodeAt(0);
  for (const [code, letter] of [..."ACGTN"].entries()) CODES[byteOf(letter)] = code;
  for (const [letter, [first, second]] of Object.entries(HETEROZYGOTES)) {
    PAIRS.set(byteOf(letter), [BASES.indexOf(first), BASES.indexOf(second)]);
  }
}
CODES[".".charCodeAt(0)] = MISSING;

export function open(ref: FileRef): GenoFile {
  return withSource(ref, (source) => {
    const lines = firstLines(source, 2000).map((line) => line.trim().split(/\s+/));
    const header = lines.findIndex(([first]) => /^#?(CHROM|scaffold)$/i.test(first));
    const samples = lines[header]?.slice(2) ?? [];
    const place = `line ${Math.max(1, header + 1)}`;
    if (samples.length === 0) throw fileError(ref.name, place, "it names no sample.");
    refuseRepeated(ref.name, place, samples);
    // Single letters are haploid, unless some stand for heterozygotes.
    const cells = lines.slice(header + 1).flatMap((line) => line.slice(2));
    const diploidLetters = cells.some((cell) => /^[KMRSWY]$/i.test(cell));
    const ploidies = diploidLetters ? [] : cells.map((cell) => cell.split(/[|/]/).length);
    return {
      format: "geno",
      ref,
      description: "genomics_general .geno",
      samples,
      alleleOne: "arbitrary",
      positions: "own",
      slots: Math.min(MAX_PLOIDY, largest(ploidies, 2)),
      diploidLetters,
      headerLines: header + 1,
      ...cutLines(source),
    };
  });
}

export function createReader(file: GenoFile, context: ReadContext): Reader {
  const { samples, slots, diploidLetters } = file;
  const writer = new SiteWriter(context, samples.length, slots);
  const loci = new LociBuilder();
  let skipped = noneSkipped();
  /** The site's alleles as twice their code, plus `Call.Phased`. */
  const alleles = new Uint8Array(writer.width);
  const counts = new Uint32Array(OTHER + 1);
  const callOf = new Int8Array(2 * OTHER + 2);

  function readCell(text: Uint8Array, from: number, to: number, sample: number): void {
    const first = sample * slots;
    let slot = first;
    const pair = to - from === 1 ? PAIRS.get(text[from]) : undefined;
    if (pair && !diploidLetters) {
      throw new LineFault(
        `sample ${quote(samples[sample])} has the IUPAC code ${String.fromCharCode(text[from])}, though single letters were haploid so far. Write genotypes as A/T.`,
      );
    }
    if (to - from === 1 && diploidLetters) {
      for (const code of pair ?? [CODES[text[from]], CODES[text[from]]]) alleles[slot++] = 2 * code;
    } else if (to - from === 2) {
      for (let at = from; at < to; at++) alleles[slot++] = 2 * CODES[text[at]];
    } else {
      for (let at = from; at < to; at += 2) {
        if (slot === first + slots) {
          throw new LineFault(
            `sample ${quote(samples[sample])} has more than ${slots} alleles, unlike any in the first lines.`,
          );
        }
        const whole = at + 1 === to || text[at + 1] === BAR || text[at + 1] === SLASH;
        alleles[slot++] = 2 * (whole ? CODES[text[at]] : OTHER) + Number(text[at - 1] === BAR);
        if (!whole) break;
      }
    }
    while (slot < first + slots) alleles[slot++] = 2 * MISSING + Call.Phased;
  }

  function readCells(text: Uint8Array, at: number, to: number): void {
    let sample = 0;
    for (; (at = skipSpace(text, at, to)) < to; sample++) {
      const separator = text[at + 1];
      const usual =
        (separator === BAR || separator === SLASH) &&
        (at + 3 === to || text[at + 3] <= SPACE) &&
        at + 3 <= to;
      const end = usual ? at + 3 : endOfWord(text, at, to);
      if (usual && slots === 2) {
        alleles[2 * sample] = 2 * CODES[text[at]];
        alleles[2 * sample + 1] = 2 * CODES[text[at + 2]] + Number(separator === BAR);
      } else if (sample < samples.length) readCell(text, at, end, sample);
      at = end;
    }
    if (sample === samples.length) return;
    throw new LineFault(
      `this line has ${plural(sample, "genotype")}, and the header names ${formatCount(samples.length)}.`,
    );
  }

  /** With no REF, allele 0 is the commonest base, and of two as common the first in the alphabet. */
  function writeCalls(): SkipReason | null {
    counts.fill(0);
    for (let at = 0; at < alleles.length; at++) counts[alleles[at] >> 1]++;
    if (counts[OTHER] > 0) return "not_snp";
    let [commonest, present] = [0, 0];
    for (let base = 0; base < BASES.length; base++) {
      if (counts[base] > 0) present++;
      if (counts[base] > counts[commonest]) commonest = base;
    }
    if (present > 2) return "multiallelic";
    for (let code = 0; code <= MISSING; code++) {
      callOf[2 * code] = code === MISSING ? Call.Missing : code === commonest ? Call.Ref : Call.Alt;
      callOf[2 * code + 1] = callOf[2 * code] + Call.Phased;
    }
    const { calls, at: start } = writer;
    for (let at = 0; at < alleles.length; at++) calls[start + at] = callOf[alleles[at]];
    writer.keep();
    return null;
  }

  return lineReader(file, context.timer, {
    headerLines: file.headerLines,
    looksCut(line) {
      const [before, last] = line.split(/\s+/).slice(2).slice(-2);
      return last !== undefined && last.length < before.length;
    },
    onLine(text, from, to) {
      const chrom = skipSpace(text, from, to);
      if (chrom === to) return;
      if (text[chrom] === HASH) {
        const [first, , ...named] = decodeText(text.subarray(from, to)).trim().split(/\s+/);
        if (first !== "#CHROM" || named.join() === samples.join()) return;
        throw new LineFault("a second header lists other samples than the first.");
      }
      const chromEnd = endOfWord(text, chrom, to);
      const second = skipSpace(text, chromEnd, to);
      const end = endOfWord(text, second, to);
      const position = readPosition(text, second, end, 2);
      readCells(text, end, to);
      const reason = writeCalls();
      if (reason) skipped[reason]++;
      else if (context.withLoci) loci.addFromText(text, chrom, chromEnd, position);
    },
    endOfPiece() {
      writer.flush();
      const counted = { skipped, loci: loci.take() };
      skipped = noneSkipped();
      return counted;
    },
  });
}
