/** The companions of PLINK and EIGENSTRAT: .fam and .ind list samples, .bim and .snp list sites. */
import { HASH } from "../../../io/bytes";
import { readSmallText } from "../../../io/content";
import type { Timer } from "../../../io/piece-text";
import { withSource, type FileRef } from "../../../io/source";
import { formatCount, plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { PopulationMap } from "../populations/map";
import { firstRepeated, LEAVE_OUT, MAX_MAP_BYTES } from "../populations/names";
import type { Loci } from "../sites/loci";
import { companionFor, hasEnding, stemOf, type Companion } from "./companions";
import { endOfWord, LineSplitter, readPosition, skipSpace } from "./lines";
import { LociBuilder } from "./loci-builder";
import { MissingInputError } from "./missing-input";
import { LineFault, refuseRepeated, type FileInfo, type Hints } from "./reader";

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
    return [isFam ? [cells[1], cells[0]] : [cells[0], ignored ? LEAVE_OUT : cells[2]]];
  });
  if (pairs.length === 0) throw fileError(ref.name, null, "it lists no sample.");
  // PLINK lets families share a sample's name, and then joins the two as this does.
  const joined = isFam && firstRepeated(pairs.map(([sample]) => sample)) !== undefined;
  const names = pairs.map(([sample, family]) => (joined ? `${family}_${sample}` : sample));
  refuseRepeated(ref.name, null, names);
  return new Map(names.map((name, index) => [name, pairs[index][1]]));
}

/** What a genotype file's two lists say of it. */
export interface Listed extends Omit<FileInfo, "description" | "pieceCount" | "splittable"> {
  sampleList: FileRef;
}

export function readLists(
  ref: FileRef,
  endings: Record<Companion, string>,
  { companions, alone }: Hints,
): Listed {
  function find(role: Companion, shared: boolean): FileRef | undefined {
    const offered = companions[role].filter((each) => hasEnding(each, endings[role]));
    return companionFor(ref, offered, shared);
  }
  const [siteList, sampleList] = [find("site list", alone), find("sample list", true)];
  if (!siteList || !sampleList) {
    const missing = [
      !siteList && `${stemOf(ref.name)}.${endings["site list"]}, which lists its sites`,
      !sampleList && `${stemOf(ref.name)}.${endings["sample list"]}, which lists its samples`,
    ];
    const message = `${ref.name}: it cannot be read without ${missing.filter(Boolean).join(", and ")}.`;
    throw new MissingInputError(message, { asks: "files" });
  }
  const populations = readSampleList(sampleList);
  const samples = [...populations.keys()];
  return { ref, samples, populations, sampleList, positions: siteList, alleleOne: "alt" };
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
    const position = readPosition(text, fourth, endOfWord(text, fourth, to), 4);
    const chrom = isBim ? first : second;
    loci.addFromText(text, chrom, endOfWord(text, chrom, to), position);
  });
  try {
    timer.span("read the list of sites", () =>
      withSource(ref, (source) => splitter.writeFile(source)),
    );
  } catch (error) {
    if (!(error instanceof LineFault)) throw error;
    throw fileError(ref.name, `line ${formatCount(splitter.lines + 1)}`, error.message);
  }
  return { sites, loci: withLoci ? loci.take() : undefined };
}
