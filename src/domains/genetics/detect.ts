/** Tells genotype files and their companions by their first bytes. It loads no reader. */
import { decodeElements, readNpyHeader } from "../../io/npy";
import type { Sniffed } from "../../io/sniff";
import {
  EIGENSTRAT_ENDINGS,
  PGEN_ENDINGS,
  PLINK_ENDINGS,
  type Companion,
  type Endings,
} from "./readers/companions";

export { companionFor, hasEnding, stemOf } from "./readers/companions";

export type Format =
  | "vcf"
  | "bcf"
  | "plink"
  | "pgen"
  | "eigenstrat"
  | "packed"
  | "geno"
  | "ms"
  | "csv"
  | "npy"
  | "hdf5";

interface FileClass {
  role: "genotypes" | "population map" | "tree" | Companion;
  confidence: "certain" | "likely" | "possible";
  /** Whether a data set may have several such files. */
  many?: boolean;
}

/** The endings of the files that a format cannot do without. */
export const COMPANION_ENDINGS: Partial<Record<Format, Endings>> = {
  pgen: PGEN_ENDINGS,
  plink: PLINK_ENDINGS,
  eigenstrat: EIGENSTRAT_ENDINGS,
  packed: EIGENSTRAT_ENDINGS,
};

const MOST_CELLS = 200;

const SIGNATURES: [Format, RegExp][] = [
  // oxlint-disable-next-line no-control-regex -- These are the formats' first bytes.
  ["bcf", /^BCF\x02/],
  // oxlint-disable-next-line no-control-regex
  ["plink", /^l\x1b[\x00\x01]/],
  // oxlint-disable-next-line no-control-regex
  ["pgen", /^l\x1b[\x02-\x04\x10\x11\x20\x21]/],
  ["packed", /^T?GENO +\d+ +\d+ /],
];

export const MISSING_CELL = /^(-1(\.0*(e\+0+)?)?|-?9|na|nan|n\/a|null|[.?]|)$/i;
/** Alleles, a count of two, and the codes for missing. */
const NPY_CELLS = [0, 1, 2, -1, 9, -9, NaN];
const ALLELE_CELL = /^([01]([.,]0*(e\+0+)?)?|true|false)$/i;

/** A line of numbers alone, with decimals, names no sample. */
const ROW_OF_DECIMALS = /^(?=.*\d(\.\d|,\d+;))[\d \t,;.e+-]+$/im;

/** A comment, such as [&R], may come first. The end of a large tree is not in view. */
function isNewick({ text, ref }: Sniffed): boolean {
  const ends = text.trimEnd().endsWith(";") || /\.(nwk|newick|tre|tree|treefile)$/i.test(ref.name);
  return ends && /^\s*(\[[^\]]*\]\s*)?\(/.test(text) && text.includes(",");
}

/** The two lists look alike, so their names tell them apart, as in PLINK and ADMIXTOOLS. */
function companionOf({ ref, kind }: Sniffed): Companion | null {
  if (/\.pvar(\.gz)?$/i.test(ref.name) && (kind === "vcf" || kind === "text")) return "site list";
  if (kind !== "text") return null;
  if (/\.(bim|snp)(\.gz)?$/i.test(ref.name)) return "site list";
  return /\.(fam|psam|ind)(\.gz)?$/i.test(ref.name) ? "sample list" : null;
}

function hasManyReplicates(text: string): boolean {
  const promised = Number(/^\s*\S*[a-z]\S* +\d+ +(\d+)/i.exec(text)?.[1]);
  return promised > 1 || text.split(/^segsites:/m).length > 2;
}

/** Counts of 0, 1 and 2 are taken for genotypes too, so that the reader can say what is wrong. */
type Digits = "alleles" | "counts";

function npyDigits({ ref, head }: Sniffed): Digits | null {
  try {
    const header = readNpyHeader(ref.name, head);
    const values = decodeElements(header, head.subarray(header.dataOffset));
    if (!isMatrixShape(header.shape) || values.length < 4) return null;
    if (!values.every((value) => NPY_CELLS.includes(value))) return null;
    return values.includes(2) ? "counts" : "alleles";
  } catch {
    // The study that takes the file will name the fault of its header.
    return null;
  }
}

/** Sites and haplotypes in either order, or sites, samples and ploidy. */
export function isMatrixShape(shape: readonly number[]): boolean {
  return shape.length === 2 || (shape.length === 3 && shape[2] <= 2);
}

function linesOf(text: string): string[] {
  return text.split(/[\r\n]+/, 30).filter((line) => /^\s*[^#\s]/.test(line));
}

function tableDigits({ text }: Sniffed): Digits | "unseen" | null {
  const lines = linesOf(text);
  const rows = lines.slice(Math.min(4, lines.length >> 1)).map((line) =>
    line
      .replaceAll('"', "")
      .trim()
      .split(/[;\t]/.test(line) ? /\s*[;\t]\s*/ : /\s*[,|]\s*|\s+/, MOST_CELLS)
      .slice(1, -1),
  );
  const cells = rows.flat();
  const counts = cells.filter((cell) => /^2([.,]0*(e\+0+)?)?$/.test(cell)).length;
  const digits = counts + cells.filter((cell) => ALLELE_CELL.test(cell)).length;
  const missing = cells.filter((cell) => MISSING_CELL.test(cell)).length;
  if (
    rows.some((row) => row.length >= 2) &&
    digits > missing &&
    digits + missing === cells.length
  ) {
    return counts > 0 ? "counts" : "alleles";
  }
  // With a column for each site, the headings alone can fill the part of the file that is looked at.
  const onlyHeadings = lines.length === 1 && !/[\r\n]$/.test(text) && text.length >= 2 ** 14;
  return onlyHeadings && cells.length === MOST_CELLS - 2 ? "unseen" : null;
}

export function formatOf(file: Sniffed): Format | null {
  const { kind, head, text } = file;
  const start = String.fromCharCode(...head.subarray(0, 48));
  const signed = SIGNATURES.find(([, signature]) => signature.test(start));
  if (signed) return signed[0];
  if (kind === "vcf" || kind === "hdf5") return kind;
  if (start.startsWith("\x93NUMPY")) return npyDigits(file) ? "npy" : null;
  if (kind !== "text") return null;
  if (/^\s*\/\//m.test(text) && /^\s*segsites:/m.test(text)) return "ms";
  if (/^#?(CHROM|scaffold)\s+(POS|position)\s.*\s+\S+\s+\d+\s+[A-Z]([|/]?[A-Z])?\s/im.test(text)) {
    return "geno";
  }
  const lines = linesOf(text);
  if (lines.length === 0) return null;
  // Lines of one length, though the last may be cut; four digits could be years.
  const digits = lines.slice(0, 3).every((line) => /^[0129]+\s*$/.test(line));
  const named = /geno(\.gz)?$/i.test(file.ref.name);
  if (digits && (named || lines[0].length >= 20)) return "eigenstrat";
  return tableDigits(file) ? "csv" : null;
}

function confidenceIn(format: Format, file: Sniffed): FileClass["confidence"] {
  if (format === "csv" || format === "npy") {
    // Digits alone could be numbers of any kind.
    const digits = format === "npy" ? npyDigits(file) : tableDigits(file);
    return digits === "alleles" ? "likely" : "possible";
  }
  const hasOtherUses = format === "hdf5" || (format === "ms" && hasManyReplicates(file.text));
  return hasOtherUses ? "possible" : "certain";
}

/** The part that a file could play in an analysis, or null if none. */
export function classifyFile(file: Sniffed): FileClass | null {
  const companion = companionOf(file);
  if (companion) return { role: companion, confidence: "certain", many: true };
  if (file.kind === "text" && isNewick(file)) {
    return { role: "tree", confidence: "likely" };
  }
  const format = formatOf(file);
  if (format) return { role: "genotypes", confidence: confidenceIn(format, file), many: true };
  if (file.kind !== "text" || ROW_OF_DECIMALS.test(file.text.slice(0, 2000))) return null;
  return { role: "population map", confidence: "possible" };
}
