/** What dXY divides by: the sequence length, or in all-sites data the called pairs of alleles. */
import { sum } from "../../../analysis/statistics";
import { formatCount, formatPercent, plural } from "../../../report/format";
import type { Statistics, Windowing } from "../answer";
import { formatOption } from "../options";
import type { Options } from "../params";
import type { Totals } from "../scan/totals";
import { sliceLoci } from "../sites/loci";
import { PAGE_SITES } from "../sites/site-table";
import { addSites, dxyOf, fitsBins, type CalledPairs } from "../statistics/called-pairs";

export interface Divergence {
  length: number | null;
  /** Only for all-sites data, which has no use for a length. */
  pairs?: CalledPairs;
}

/** The page may be asked for any windows later. */
const USUAL_BIN = 100;
/** Fewer records say little of where the sequence ends. */
const TELLING_RECORDS = 100;

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}

/** The width of the bins in which all-sites data is summed for windows. */
export function binBasesFor(windowing: Windowing | null, interactive: boolean): number | null {
  const asked = windowing?.unit === "bases" ? commonDivisor(windowing.width, windowing.step) : 0;
  return commonDivisor(asked, interactive ? USUAL_BIN : 0) || null;
}

export function mayBeAllSites({ dxy, length }: Options): boolean {
  return length === undefined && dxy !== "length";
}

/** Of the contigs that have records, where the format tells which do. */
function lengthsOf({ contigLengths, coverage }: Totals): (number | undefined)[] {
  const names = coverage.size > 0 ? coverage.keys() : contigLengths.keys();
  return Array.from(names, (name) => contigLengths.get(name));
}

export function divergenceOf(totals: Totals, options: Options): Divergence {
  const { table, invariantPositions, records, skipped } = totals;
  const isMostlyInvariant = invariantPositions > records - skipped.no_alt - skipped.filtered;
  if (!mayBeAllSites(options) || !(isMostlyInvariant || options.dxy === "called-pairs")) {
    const lengths = lengthsOf(totals);
    return { length: options.length ?? (sum(lengths.map((each) => each ?? NaN)) || null) };
  }
  const pairs = structuredClone(totals.pairs);
  for (const page of table.pages.keys()) {
    const [from, sites] = [page * PAGE_SITES, table.sitesIn(page)];
    const columns = Array.from({ length: table.populations }, (_, population) =>
      table.column(page, population).subarray(0, sites),
    );
    addSites(pairs, { columns, loci: table.loci && sliceLoci(table.loci, from, from + sites) });
  }
  return { length: null, pairs };
}

/** `quartet` has the indexes of P1, P2, P3 and the outgroup. */
export function dxyByPairs(
  pairs: CalledPairs,
  [P1, P2, P3, O]: readonly number[],
): Statistics["dXY"] {
  return {
    P1_P2: dxyOf(pairs, [P1, P2]),
    P1_P3: dxyOf(pairs, [P1, P3]),
    P1_O: dxyOf(pairs, [P1, O]),
    P2_P3: dxyOf(pairs, [P2, P3]),
    P2_O: dxyOf(pairs, [P2, O]),
    P3_O: dxyOf(pairs, [P3, O]),
  };
}

function allSitesNotes(pairs: CalledPairs, totals: Totals, windowing: Windowing | null): string[] {
  const { binBases } = pairs;
  const fits = windowing?.unit === "bases" && fitsBins(pairs, windowing.width, windowing.step);
  const needs = binBases
    ? `a width and a step in whole multiples of ${plural(binBases, "base")}`
    : "windows by bases, of a VCF or BCF";
  return [
    `Read as all-sites data, with ${plural(totals.invariantPositions, "invariant position")}: dXY is per called pair of alleles, as pixy defines it. If invariant positions were left out, set ${formatOption("dxy", "length")}.`,
    ...(windowing && !fits ? [`The windows have no dXY, which here needs ${needs}.`] : []),
  ];
}

function whyNoLength(totals: Totals): string {
  const lacking = lengthsOf(totals).filter((length) => length === undefined).length;
  return totals.contigLengths.size > 0 && lacking > 0
    ? `dXY needs the sequence length, and the header gives none for ${plural(lacking, "contig")} with records.`
    : "dXY needs the sequence length, which this file does not give.";
}

/** As where one region was cut out of a chromosome. */
function partialCoverNotes({ coverage, records }: Totals, length: number): string[] {
  const spanned = sum(Array.from(coverage.values(), ([first, last]) => last - first + 1));
  if (coverage.size === 0 || records < TELLING_RECORDS || spanned >= length / 2) return [];
  return [
    `The records span only ${formatPercent(spanned / length)} of their contigs' ${formatCount(length)} bases. If they are of one region, dXY is too low: set ${formatOption("length")}.`,
  ];
}

/** `sites` are the most that a trio used. */
export function divergenceNotes(
  { length, pairs }: Divergence,
  totals: Totals,
  { sites, windowing, options }: { sites: number; windowing: Windowing | null; options: Options },
): string[] {
  if (pairs) return allSitesNotes(pairs, totals, windowing);
  if (length === null) return [whyNoLength(totals)];
  if (length < sites) {
    return [
      `The sequence length, ${formatCount(length)}, is less than the number of sites: dXY is too high.`,
    ];
  }
  return [
    ...(options.length ? [] : partialCoverNotes(totals, length)),
    ...(sites < 0.9 * totals.records
      ? ["Skipped records count as identical in dXY, which makes it too low."]
      : []),
  ];
}
