/** The companions of PLINK and EIGENSTRAT: .fam and .ind list samples, .bim and .snp list sites. */
import { readSmallText } from "../../../io/content";
import { decodeText } from "../../../io/encoding";
import type { Timer } from "../../../io/piece-text";
import { withSource, type FileRef } from "../../../io/source";
import { formatCount, plural, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { LociBuilder, type Loci } from "../sites/loci";
import { MAX_MAP_BYTES, type PopulationMap } from "../populations/map";
import { hasEnding } from "./companions";
import { endOfWord, HASH, LineSplitter, positionIn, skipSpace, textOf } from "./lines";
import { LineFault, type GenotypeFile } from "./reader";
import { firstRepeated } from "./vcf/header";

export interface Lists {
  siteList: FileRef;
  sampleList: FileRef;
}

export interface SiteList {
  sites: number;
  loci?: Loci;
}

/** Populations by sample, in the file's order: a .fam's families, or an .ind's third column. */
export function readSampleList(ref: FileRef): PopulationMap {
  const isFam = hasEnding(ref, "fam");
  const [least, expected] = isFam
    ? [5, "a .fam has a family, a sample, two parents, a sex and a phenotype"]
    : [3, "an .ind has a sample, its sex and its population"];
  const lines = readSmallText(ref, MAX_MAP_BYTES, "a list of samples").split(/\r\n?|\n/);
  const pairs = lines.flatMap((line, index) => {
    if (/^\s*(#|$)/.test(line)) return [];
    const cells = line.trim().split(/\s+/);
    if (cells.length < least) {
      const cause = `${expected} on each line, and this has ${plural(cells.length, "column")}.`;
      throw fileError(ref.name, `line ${formatCount(index + 1)}`, cause);
    }
    const ignored = !isFam && cells[2] === "Ignore";
    return [isFam ? [cells[1], cells[0]] : [cells[0], ignored ? "xxx" : cells[2]]];
  });
  if (pairs.length === 0) throw fileError(ref.name, null, "it lists no sample.");
  // PLINK lets families share a sample's name, and then joins the two as this does.
  const joined = isFam && firstRepeated(pairs.map(([sample]) => sample)) !== undefined;
  const names = pairs.map(([sample, family]) => (joined ? `${family}_${sample}` : sample));
  const repeated = firstRepeated(names);
  if (repeated !== undefined) {
    throw fileError(ref.name, null, `two samples are named ${quote(repeated)}.`);
  }
  return new Map(names.map((name, index) => [name, pairs[index][1]]));
}

/** What the two lists say of their genotype file. */
export function describeLists({
  siteList,
  sampleList,
}: Lists): Omit<GenotypeFile, "format" | "ref" | "description" | "pieceCount" | "splittable"> {
  const populations = readSampleList(sampleList);
  return {
    samples: [...populations.keys()],
    populations,
    positions: siteList,
    contigLengths: new Map(),
    alleleOne: "alt",
    notes: [],
  };
}

/** Both kinds have the position in column 4. The chromosome is a .bim's first, and a .snp's second. */
export function readSiteList(ref: FileRef, withLoci: boolean, timer: Timer): SiteList {
  const isBim = hasEnding(ref, "bim");
  const loci = new LociBuilder();
  let sites = 0;
  const splitter = new LineSplitter((text, from, to) => {
    const first = skipSpace(text, from, to);
    if (first === to || text[first] === HASH) return;
    sites++;
    if (!withLoci) return;
    const second = skipSpace(text, endOfWord(text, first, to), to);
    const third = skipSpace(text, endOfWord(text, second, to), to);
    const fourth = skipSpace(text, endOfWord(text, third, to), to);
    const end = endOfWord(text, fourth, to);
    const position = positionIn(text, fourth, end);
    if (Number.isNaN(position)) {
      const found = quote(decodeText(text.subarray(fourth, end)));
      throw new LineFault(`column 4 should be the position, a whole number, not ${found}.`);
    }
    const chrom = isBim ? first : second;
    loci.addFromText(text, chrom, endOfWord(text, chrom, to), position);
  });
  try {
    timer.span("read the list of sites", () =>
      withSource(ref, (source) => {
        for (const part of textOf(source)) splitter.write(part);
        splitter.end();
      }),
    );
  } catch (error) {
    if (!(error instanceof LineFault)) throw error;
    throw fileError(ref.name, `line ${formatCount(splitter.lines + 1)}`, error.message);
  }
  return { sites, loci: withLoci ? loci.take() : undefined };
}
