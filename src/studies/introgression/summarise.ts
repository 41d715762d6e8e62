/** Turns a finished scan into the answer. */
import { formatCount, plural } from "../../report/format";
import { fileError } from "../../report/input-error";
import { sum } from "../../report/statistics";
import type { Answer, Derived, Trio, TrioCounts } from "./answer";
import type { Params } from "./params";
import { ROLES, type MapNotes, type Quartet, type Role } from "./populations/quartet";
import type { GenotypeFile } from "./readers/reader";
import type { PartialDistances } from "./scan/distances";
import { nearestHaplotypes, noNearest, type Nearest } from "./scan/nearest";
import type { Totals } from "./scan/totals";
import { whyNoSites } from "./skips";
import { blockRanges, jackknives } from "./statistics/jackknife";
import { rndMinOf, statisticsOf } from "./statistics/statistics";
import { totalOf } from "./statistics/sums";
import { windowsOf } from "./statistics/windows";

export interface Subject {
  file: GenotypeFile;
  quartet: Quartet;
  mapNotes: MapNotes;
  derived: Derived;
}

interface Scanned {
  totals: Totals;
  distances: PartialDistances[];
}

export interface Extras {
  window?: number;
  bothDerived?: boolean;
}

export function countsAlone(file: GenotypeFile, totals: Totals): Answer {
  const { records, skipped, kept, calledAlleles, altAlleles } = totals;
  const samples = file.samples.length;
  return {
    counts: {
      records,
      samples,
      skipped,
      kept,
      called_alleles: calledAlleles,
      alt_alleles: altAlleles,
    },
    trios: [],
    notes: [
      ...(kept === 0 ? [`No site can be used: ${whyNoSites(skipped)}`] : []),
      ...totals.notes,
    ],
  };
}

function byRole(values: readonly number[]): Record<Role, number> {
  return Object.fromEntries(ROLES.map((role, index) => [role, values[index]])) as Record<
    Role,
    number
  >;
}

function trioCounts({ file, quartet }: Subject, totals: Totals, nearest: Nearest): TrioCounts {
  const { alleles, flipped, tied } = totals.counts.alleleTotals();
  return {
    records: totals.records,
    samples: file.samples.length,
    skipped: { ...totals.skipped, population_uncalled: totals.kept - totals.counts.sites },
    sites_used: totals.counts.sites,
    sites_flipped_by_outgroup: flipped,
    sites_tied_in_outgroup: tied,
    samples_per_population: byRole(quartet.members.map((members) => members.length)),
    called_alleles: byRole(alleles.slice(4)),
    alt_alleles: byRole(alleles),
    min_pairwise_differences: nearest.differences,
  };
}

function unmatchedNotes(notes: MapNotes): string[] {
  const inFile = notes.in_file_not_in_popmap.length;
  const inMap = notes.in_popmap_not_in_file.length;
  const parts = [
    inFile > 0 && `${plural(inFile, "sample")} found only in the genotype file`,
    inMap > 0 && `${plural(inMap, "name")} found only in the map`,
  ].filter(Boolean);
  return parts.length > 0 ? [`Left out: ${parts.join(", and ")}.`] : [];
}

function lengthNotes(length: number | null, records: number, sites: number): string[] {
  if (length === null) return ["dXY needs the sequence length, which this file does not give."];
  if (length < sites) {
    return [
      `The sequence length, ${formatCount(length)}, is less than the number of sites: dXY is too high.`,
    ];
  }
  return sites < 0.9 * records
    ? ["Skipped records count as identical in dXY, which makes it too low."]
    : [];
}

export function summarise(
  subject: Subject,
  { totals, distances }: Scanned,
  params: Params,
  { window, bothDerived }: Extras,
): Answer {
  const { file, quartet, derived, mapNotes } = subject;
  const { counts } = totals;
  const { sites } = counts;
  if (sites === 0) {
    const why = whyNoSites({ ...totals.skipped, population_uncalled: totals.kept });
    throw fileError(file.ref.name, null, `no site can be used: ${why}`);
  }
  const contigs = sum(file.contigLengths.values());
  const length = params.length ?? (contigs || null);
  const nearest = params.phased
    ? nearestHaplotypes(distances, quartet.names, params.maxPairs)
    : noNearest("RNDmin was skipped: the genotypes were declared unphased.");

  function trio(byOutgroup: boolean): Trio {
    const blocks = blockRanges(sites).map(({ from, to }) => counts.sums(from, to, byOutgroup));
    const sums = totalOf(blocks);
    const errors = jackknives(blocks, sites);
    const [P1, P2, P3, outgroup] = quartet.names;
    return {
      P1,
      P2,
      P3,
      outgroup,
      sites,
      statistics: { ...statisticsOf(sums, length), RNDmin: rndMinOf(sums, nearest.differences) },
      sums,
      ...errors,
      Z: errors.jackknife_D?.Z ?? null,
      p: errors.jackknife_D?.p ?? null,
      Z_patterson: errors.jackknife_D_patterson?.Z ?? null,
      p_patterson: errors.jackknife_D_patterson?.p ?? null,
      ...(window !== undefined && {
        windows: windowsOf(totals.windows, window, file.contigLengths, (from, to) =>
          counts.sums(from, to, byOutgroup),
        ),
      }),
    };
  }

  const assumedPhase =
    file.format === "hdf5" && Object.values(nearest.differences).some((d) => d !== null);
  return {
    counts: trioCounts(subject, totals, nearest),
    derived,
    sequence_length: length,
    trios: [trio(derived === "outgroup")],
    ...(bothDerived && { trios_other_derived: [trio(derived !== "outgroup")] }),
    notes: [
      ...unmatchedNotes(mapNotes),
      ...totals.notes,
      ...nearest.notes,
      ...(assumedPhase
        ? [
            "HDF5 does not record phase: RNDmin takes each sample's slots as haplotypes. If they are not, set phased to false.",
          ]
        : []),
      ...lengthNotes(length, totals.records, sites),
    ],
    popmap_notes: mapNotes,
  };
}
