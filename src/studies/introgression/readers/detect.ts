/** Which genotype format a file has. It runs on every drop, so it imports no reader. */
import type { Sniffed } from "../../../io/sniff";

export type Format =
  "vcf" | "bcf" | "plink" | "eigenstrat" | "packed" | "geno" | "ms" | "csv" | "npy" | "hdf5";

export type Companion = "site list" | "sample list";

const SIGNATURES: [Format, RegExp][] = [
  // oxlint-disable-next-line no-control-regex -- These are the formats' first bytes.
  ["bcf", /^BCF\x02/],
  // oxlint-disable-next-line no-control-regex
  ["plink", /^l\x1b[\x00\x01]/],
  ["packed", /^T?GENO +\d+ +\d+ /],
];

export const MISSING_CELL = /^(-1(\.0*(e\+0+)?)?|-?9|na|nan|n\/a|null|[.?]|)$/i;
const ALLELE_CELL = /^([01]([.,]0*(e\+0+)?)?|true|false)$/i;

/** The two alike in content are told apart by their names, as PLINK and ADMIXTOOLS do. */
export function companionOf({ ref, kind }: Sniffed): Companion | null {
  if (kind !== "text") return null;
  if (/\.(bim|snp)(\.gz)?$/i.test(ref.name)) return "site list";
  return /\.(fam|ind)(\.gz)?$/i.test(ref.name) ? "sample list" : null;
}

export function hasManyReplicates(text: string): boolean {
  const promised = Number(/^\s*\S*[a-z]\S* +\d+ +(\d+)/i.exec(text)?.[1]);
  return promised > 1 || text.split(/^segsites:/m).length > 2;
}

function npyHoldsAlleles({ head, text }: Sniffed): boolean {
  const [, kind, size] = /'descr':\s*'[<|]?([biuf])(\d)'/.exec(text) ?? [];
  if (!kind || !/'shape':\s*\(\d+L?,\s*\d+L?(,\s*[12]L?)?\)/.test(text)) return false;
  const data = head.subarray(head.indexOf(10, 10) + 1);
  // The bytes of 0, 1 and −1, and for floats of NaN too.
  const allowed = kind === "f" ? [0, 0x3f, 0xbf, 0x7f, 0xff, 0x80, 0xf0, 0xc0, 0xf8] : [0, 1, 0xff];
  return data.length >= 4 * Number(size) && data.every((byte) => allowed.includes(byte));
}

function isAlleleTable(lines: readonly string[]): boolean {
  const rows = lines.slice(Math.min(4, lines.length >> 1)).map((line) =>
    line
      .replaceAll('"', "")
      .trim()
      .split(/[;\t]/.test(line) ? /\s*[;\t]\s*/ : /\s*[,|]\s*|\s+/, 200)
      .slice(1, -1),
  );
  const cells = rows.flat();
  const alleles = cells.filter((cell) => ALLELE_CELL.test(cell)).length;
  return (
    rows.some((row) => row.length >= 2) &&
    2 * alleles > cells.length &&
    cells.every((cell) => ALLELE_CELL.test(cell) || MISSING_CELL.test(cell))
  );
}

export function formatOf(file: Sniffed): Format | null {
  const { kind, head, text } = file;
  const start = String.fromCharCode(...head.subarray(0, 48));
  const signed = SIGNATURES.find(([, signature]) => signature.test(start));
  if (signed) return signed[0];
  if (kind === "vcf" || kind === "hdf5") return kind;
  if (start.startsWith("\x93NUMPY")) return npyHoldsAlleles(file) ? "npy" : null;
  if (kind !== "text") return null;
  if (/^\s*\/\//m.test(text) && /^\s*segsites:/m.test(text)) return "ms";
  if (/^#?(CHROM|scaffold)\s+(POS|position)\s.*\s+\S+\s+\d+\s+[A-Z]([|/]?[A-Z])?\s/im.test(text)) {
    return "geno";
  }
  const lines = text.split(/[\r\n]+/, 30).filter((line) => /^\s*[^#\s]/.test(line));
  if (lines.length === 0) return null;
  // Lines of one length, though the last may be cut; four digits could be years.
  const digits = lines.slice(0, 3).every((line) => /^[0129]+\s*$/.test(line));
  const named = /geno(\.gz)?$/i.test(file.ref.name);
  if (digits && (named || lines[0].length >= 20)) return "eigenstrat";
  return isAlleleTable(lines) ? "csv" : null;
}
