/** What becomes of a site, for formats that describe their sites apart from the genotypes. */
import type { SkipReason } from "./skips";

export const Mark = {
  keep: 0,
  /** Kept, on a chromosome of which males have one copy. */
  sexLinked: 1,
  filtered: 2,
  no_alt: 3,
  multiallelic: 4,
  not_snp: 5,
  split: 6,
  /** A single base with no ALT, whose calls count towards dXY. */
  invariant: 7,
} as const;

/** By mark. */
export const REASONS: (SkipReason | null)[] = [
  null,
  null,
  "filtered",
  "no_alt",
  "multiallelic",
  "not_snp",
  "multiallelic",
  "no_alt",
];

export function isKept(mark: number): boolean {
  return REASONS[mark] === null;
}

const BASE = /^[ACGT]$/i;

/** By the rules for a VCF record that passes FILTER. Several ALT alleles are joined by commas. */
export function markOf(ref: string, alt: string): number {
  if (alt === "" || alt === ".") return BASE.test(ref) ? Mark.invariant : Mark.no_alt;
  if (alt.includes(",")) return Mark.multiallelic;
  return BASE.test(ref) && BASE.test(alt) ? Mark.keep : Mark.not_snp;
}
