/** What was counted, and what the user should know about it. */
import { formatCount, plural } from "../../../report/format";
import type { Answer, Differences, MapNotes, TrioCounts } from "../answer";
import { formatOption } from "../options";
import type { DataSet } from "../readers/data-set";
import type { Totals } from "../scan/totals";
import { setAsideNotes } from "../sites/set-aside";
import { listSkipped, type Skipped } from "../sites/skips";
import type { QuartetSites } from "../statistics/quartet-sites";
import type { Setup } from "./setup";

/** `uncalled` sites passed the reader's rules, but lack a population. */
export function whyNoSites(skipped: Skipped, uncalled = 0): string {
  const reasons = listSkipped(skipped, uncalled).map(
    ([why, count]) => `${why}: ${formatCount(count)}`,
  );
  if (reasons.length === 0) return "the file has no records.";
  const advice = skipped.filtered
    ? ` To use records whatever their FILTER, set ${formatOption("filter", "ignore")}.`
    : "";
  return `every record was skipped (${reasons.join("; ")}).${advice}`;
}

export function countsAlone(data: DataSet, totals: Totals): Answer {
  const { records, skipped, kept, calledAlleles, altAlleles } = totals;
  const alleles = { called_alleles: calledAlleles, alt_alleles: altAlleles };
  return {
    counts: { records, samples: data.samples.length, skipped, kept, ...alleles },
    set_aside: totals.setAside,
    trios: [],
    notes: [
      ...(kept === 0 ? [`No site can be used: ${whyNoSites(skipped)}`] : []),
      ...setAsideNotes(totals.setAside),
      ...totals.notes,
    ],
  };
}

function byRole([P1, P2, P3, O]: readonly number[]): TrioCounts["alt_alleles"] {
  return { P1, P2, P3, O };
}

export function trioCounts(
  { data, design }: Setup,
  totals: Totals,
  { used, populations, totals: { alleles, flipped, tied } }: QuartetSites,
  differences: Differences,
): TrioCounts {
  return {
    records: totals.records,
    samples: data.samples.length,
    skipped: { ...totals.skipped, population_uncalled: totals.kept - used },
    sites_used: used,
    sites_flipped_by_outgroup: flipped,
    sites_tied_in_outgroup: tied,
    samples_per_population: byRole(populations.map((index) => design.members[index].length)),
    called_alleles: byRole(alleles.slice(4)),
    alt_alleles: byRole(alleles),
    min_pairwise_differences: differences,
  };
}

export function unmatchedNotes(notes: MapNotes): string[] {
  const inFile = notes.in_file_not_in_popmap.length;
  const inMap = notes.in_popmap_not_in_file.length;
  const parts = [
    inFile > 0 && `${plural(inFile, "sample")} found only in the genotype file`,
    inMap > 0 && `${plural(inMap, "name")} found only in the map`,
  ].filter(Boolean);
  return parts.length > 0 ? [`Left out: ${parts.join(", and ")}.`] : [];
}
