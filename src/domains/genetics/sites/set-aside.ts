/** What a file states and was read otherwise, each with a parameter that takes it as written. */
import { formatCount, plural } from "../../../report/format";
import { formatOption } from "../options";

export const SET_ASIDE = [
  "zero_depth_calls",
  "split_records",
  "haploid_male_calls",
  "heterozygous_male_calls",
] as const;
export type SetAside = Record<(typeof SET_ASIDE)[number], number>;

export function noneSetAside(): SetAside {
  return {
    zero_depth_calls: 0,
    split_records: 0,
    haploid_male_calls: 0,
    heterozygous_male_calls: 0,
  };
}

export function setAsideNotes(counts: SetAside): string[] {
  const { zero_depth_calls: unread, split_records: split } = counts;
  const { haploid_male_calls: haploid, heterozygous_male_calls: heterozygous } = counts;
  const impossible =
    heterozygous > 0 ? `, and ${formatCount(heterozygous)} heterozygous ones as missing` : "";
  return [
    unread > 0 &&
      `Counted as missing: ${plural(unread, "call")} with DP=0, which no read supports. To keep them, as for imputed calls, set ${formatOption("zeroDepth", "called")}.`,
    split > 0 &&
      `Skipped as multiallelic: ${plural(split, "record")} of sites that were split into one record for each ALT allele, where the other alleles pass for REF. To keep them, set ${formatOption("splitSites", "keep")}.`,
    haploid + heterozygous > 0 &&
      `Males are haploid on chromosomes X and Y: ${formatCount(haploid)} of their calls count as one allele${impossible}. To count two, set ${formatOption("maleX", "diploid")}.`,
  ].filter((note) => note !== false);
}
