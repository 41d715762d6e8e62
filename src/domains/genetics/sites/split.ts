/** Sites that were split into a record for each ALT allele. assembly/split.ts has the same rule. */

/** Bounds how far a reader looks for the other records of a site. */
export const MOST_RECORDS_OF_A_SITE = 64;

/** REF, then each ALT. */
export type Alleles = readonly string[];

/**
 * Whether the records of one position put two things other than REF there: bases, or the * of a
 * deletion. An indel does not, since it leaves its first base as it is.
 */
export function isSplit(records: readonly Alleles[]): boolean {
  const initials = records.map((alleles) => alleles.map((each) => each.charAt(0).toUpperCase()));
  const ref = initials.at(0)?.[0];
  const others = initials
    .filter(([own]) => own === ref)
    .flat()
    .filter((initial) => initial !== ref && /[ACGT*]/.test(initial));
  return new Set(others).size > 1;
}

/** The same for pairs of alleles in either order, as a .bim has them. */
export function isSplitWithoutRef(records: readonly Alleles[]): boolean {
  return records[0].some((ref) =>
    isSplit(records.map((pair) => (pair[1] === ref ? pair.toReversed() : pair))),
  );
}
