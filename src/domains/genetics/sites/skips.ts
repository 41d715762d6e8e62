import { formatCount } from "../../../report/format";
import type { SkipReason } from "../readers/reader";

type Reason = SkipReason | "population_uncalled";

const REASONS: Record<Reason, string> = {
  filtered: "FILTER is not PASS",
  no_alt: "no ALT allele",
  multiallelic: "several ALT alleles",
  not_snp: "not a SNP",
  no_gt: "no GT field",
  population_uncalled: "a population has no called allele",
};

/** The reasons that applied, in words, with their counts. */
export function listSkipped(skipped: Partial<Record<Reason, number>>): [string, number][] {
  return Object.entries(REASONS)
    .map(([reason, words]): [string, number] => [words, skipped[reason as Reason] ?? 0])
    .filter(([, count]) => count > 0);
}

export function whyNoSites(skipped: Partial<Record<Reason, number>>): string {
  const reasons = listSkipped(skipped).map(([words, count]) => `${words}: ${formatCount(count)}`);
  if (reasons.length === 0) return "the file has no records.";
  const advice = skipped.filtered
    ? " To use records whatever their FILTER, set filter to ignore."
    : "";
  return `every record was skipped (${reasons.join("; ")}).${advice}`;
}
