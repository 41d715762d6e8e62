/** Why a record is left out, in the order in which the rules apply. */
export const SKIP_REASONS = ["filtered", "no_alt", "multiallelic", "not_snp", "no_gt"] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];
export type Skipped = Record<SkipReason, number>;

export function noneSkipped(): Skipped {
  return { filtered: 0, no_alt: 0, multiallelic: 0, not_snp: 0, no_gt: 0 };
}

const WORDS: Record<SkipReason | "population_uncalled", string> = {
  filtered: "FILTER is not PASS",
  no_alt: "no ALT allele",
  multiallelic: "several ALT alleles",
  not_snp: "not a SNP",
  no_gt: "no GT field",
  population_uncalled: "a population has no called allele",
};

/** The reasons for skipping records that applied, in words, with their counts. */
export function listSkipped(skipped: Skipped, uncalled: number): [why: string, count: number][] {
  const counts = { ...skipped, population_uncalled: uncalled };
  return [...SKIP_REASONS, "population_uncalled" as const]
    .filter((reason) => counts[reason] > 0)
    .map((reason) => [WORDS[reason], counts[reason]]);
}
