/** PLINK's .bim and .pvar, and EIGENSTRAT's .snp. */
import { HASH } from "../../../io/bytes";
import { decodeText } from "../../../io/encoding";
import { withSource, type FileRef } from "../../../io/source";
import { formatCount } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { cover, type Coverage } from "../sites/coverage";
import { filterLoci, type Loci } from "../sites/loci";
import { isKept, Mark, markOf } from "../sites/marks";
import { isSplit, isSplitWithoutRef, MOST_RECORDS_OF_A_SITE, type Alleles } from "../sites/split";
import { hasEnding } from "./companions";
import { endOfWord, LineSplitter, readPosition, skipSpace } from "./lines";
import { LociBuilder } from "./loci-builder";
import { LineFault, type Rules } from "./reader";
import { addContig } from "./vcf/header";

export interface SiteList {
  sites: number;
  /** Of the sites that are kept. */
  loci?: Loci;
  /** Absent where every site is plainly kept. */
  marks?: Uint8Array;
  /** Whether the sex-linked sites are so only by PLINK's and EIGENSOFT's numbers for humans. */
  isSexLinkedByNumber: boolean;
  contigLengths: Map<string, number>;
  coverage: Coverage;
}

export interface ListRules extends Pick<Rules, "useFilter" | "skipSplit"> {
  withLoci: boolean;
  findSexLinked: boolean;
}

/** A list with no FILTER has −1 there. Only one with a heading is sure which allele is REF. */
type Columns = Record<"chrom" | "position" | "ref" | "alt" | "filter", number> & { headed?: true };

const BIM: Columns = { chrom: 0, position: 3, ref: 5, alt: 4, filter: -1 };
const SNP: Columns = { chrom: 1, position: 3, ref: 4, alt: 5, filter: -1 };

function columnsUnder(heading: string): Columns {
  const names = heading.trim().split(/\s+/);
  const [position, ref, alt, filter] = ["POS", "REF", "ALT", "FILTER"].map((name) =>
    names.indexOf(name),
  );
  if (Math.min(position, ref, alt) < 0) throw new LineFault("a .pvar must have POS, REF and ALT.");
  return { chrom: 0, position, ref, alt, filter, headed: true };
}

/** X and Y by name, or else as 23 and 24 unless the numbers go on beyond a human's. */
function sexChromosomes(names: readonly string[]): { found: Set<string>; byNumber: boolean } {
  const named = names.filter((name) => /^(chr)?[XY]$/i.test(name));
  // 25 and 26 are PLINK's XY and MT, and 90 and 91 EIGENSOFT's.
  const goesOn = names.some((name) => Number(name) > 26 && !/^9[01]$/.test(name));
  const numbered = goesOn ? [] : names.filter((name) => /^2[34]$/.test(name));
  return { found: new Set(named.length > 0 ? named : numbered), byNumber: named.length === 0 };
}

/** The words of a line, which are decoded only when asked for. */
class Words {
  text: Uint8Array = new Uint8Array(0);
  private at = 0;
  private to = 0;
  private readonly edges: number[] = [];
  private found = 0;

  load(text: Uint8Array, from: number, to: number): void {
    this.text = text;
    this.at = from;
    this.to = to;
    this.found = 0;
  }

  start(column: number): number {
    for (const { text, to, edges } = this; this.found <= column; this.found++) {
      edges[2 * this.found] = skipSpace(text, this.at, to);
      edges[2 * this.found + 1] = this.at = endOfWord(text, edges[2 * this.found], to);
    }
    return this.edges[2 * column];
  }

  end(column: number): number {
    this.start(column);
    return this.edges[2 * column + 1];
  }

  word(column: number): string {
    const [from, to] = [this.start(column), this.end(column)];
    if (to - from === 1) return String.fromCharCode(this.text[from]);
    return decodeText(this.text.subarray(from, to));
  }

  agrees(other: Words, column: number): boolean {
    const [from, theirs] = [this.start(column), other.start(column)];
    let left = this.end(column) - from;
    if (left !== other.end(column) - theirs) return false;
    while (left > 0 && this.text[from + left - 1] === other.text[theirs + left - 1]) left--;
    return left === 0;
  }
}

class ListParser {
  private sites = 0;
  private marks = new Uint8Array(1024);
  private readonly loci = new LociBuilder();
  private readonly contigLengths = new Map<string, number>();
  private readonly coverage: Coverage = new Map();
  /** Each run of a contig, by its first site. */
  private readonly runs: { name: string; from: number }[] = [];
  private line = new Words();
  private previous = new Words();
  /** The records so far that share the last position, if there are several. */
  private sharing: { site: number; alleles: Alleles }[] = [];

  constructor(
    private columns: Columns,
    private readonly rules: ListRules,
  ) {}

  add(text: Uint8Array, from: number, to: number): void {
    const first = skipSpace(text, from, to);
    if (first === to) return;
    if (text[first] === HASH) return this.addComment(decodeText(text.subarray(first, to)));
    const { previous: line, line: previous, columns, sites: site } = this;
    this.line = line;
    this.previous = previous;
    line.load(text, first, to);
    const onContig = site > 0 && line.agrees(previous, columns.chrom);
    if (!onContig) this.runs.push({ name: line.word(columns.chrom), from: site });

    if (site === this.marks.length) {
      const grown = new Uint8Array(2 * site);
      grown.set(this.marks);
      this.marks = grown;
    }
    if (columns.headed) this.marks[site] = this.markOfLine();
    if (columns.headed || this.rules.withLoci) this.locate();
    if (onContig && line.agrees(previous, columns.position)) this.share(site);
    else if (this.sharing.length > 0) this.endSharing();
    this.sites++;
  }

  private addComment(line: string): void {
    if (line.startsWith("##contig")) addContig(this.contigLengths, line);
    else if (/^#CHROM\s.*\bREF\b/.test(line)) this.columns = columnsUnder(line);
  }

  private locate(): void {
    const { line, columns } = this;
    const { name } = this.runs[this.runs.length - 1];
    const [from, to] = [line.start(columns.position), line.end(columns.position)];
    const position = readPosition(line.text, from, to, columns.position + 1);
    if (this.rules.withLoci) this.loci.add(name, position);
    if (columns.headed) cover(this.coverage, name, position);
  }

  private markOfLine(): number {
    const { line, columns } = this;
    const filter = this.rules.useFilter && columns.filter >= 0 ? line.word(columns.filter) : ".";
    if (filter !== "." && filter !== "PASS") return Mark.filtered;
    return markOf(line.word(columns.ref), line.word(columns.alt));
  }

  private share(site: number): void {
    const { ref, alt, position } = this.columns;
    // Position 0 stands for an unknown one.
    if (!this.rules.skipSplit || this.line.word(position) === "0") return;
    const allelesIn = (line: Words): Alleles => [line.word(ref), ...line.word(alt).split(",")];
    if (this.sharing.length === MOST_RECORDS_OF_A_SITE) this.endSharing();
    if (this.sharing.length === 0) {
      this.sharing.push({ site: site - 1, alleles: allelesIn(this.previous) });
    }
    this.sharing.push({ site, alleles: allelesIn(this.line) });
  }

  private endSharing(): void {
    const { marks } = this;
    const records = this.sharing.splice(0).filter(({ site }) => marks[site] !== Mark.filtered);
    const alleles = records.map((record) => record.alleles);
    if (records.length < 2 || !(this.columns.headed ? isSplit : isSplitWithoutRef)(alleles)) return;
    for (const { site } of records) if (marks[site] === Mark.keep) marks[site] = Mark.split;
  }

  end(): SiteList {
    this.endSharing();
    const { sites, runs, rules, contigLengths, coverage } = this;
    const marks = this.marks.slice(0, sites);
    const { found, byNumber } = sexChromosomes(runs.map(({ name }) => name));
    for (const [index, { name, from }] of runs.entries()) {
      if (!rules.findSexLinked || !found.has(name)) continue;
      const run = marks.subarray(from, runs[index + 1]?.from);
      run.set(run.map((mark) => (mark === Mark.keep ? Mark.sexLinked : mark)));
    }
    // plink2 writes chr2 as 2, and may leave the header as it was.
    for (const name of coverage.keys()) {
      const length = contigLengths.get(name) ?? contigLengths.get(`chr${name}`);
      if (length) contigLengths.set(name, length);
    }
    const hasMarks = marks.some(Boolean);
    const all = rules.withLoci ? this.loci.take() : undefined;
    return {
      sites,
      loci: all && hasMarks ? filterLoci(all, (site) => isKept(marks[site])) : all,
      marks: hasMarks ? marks : undefined,
      isSexLinkedByNumber: byNumber && marks.includes(Mark.sexLinked),
      contigLengths,
      coverage,
    };
  }
}

export function readSiteList(ref: FileRef, rules: ListRules): SiteList {
  const parser = new ListParser(hasEnding(ref, "snp") ? SNP : BIM, rules);
  const splitter = new LineSplitter((text, from, to) => parser.add(text, from, to));
  try {
    withSource(ref, (source) => splitter.writeFile(source));
  } catch (error) {
    if (!(error instanceof LineFault)) throw error;
    throw fileError(ref.name, `line ${formatCount(splitter.lines + 1)}`, error.message);
  }
  return parser.end();
}
