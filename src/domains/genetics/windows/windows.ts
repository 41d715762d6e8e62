import { formatCount } from "../../../report/format";
import { InputError } from "../../../report/input-error";
import type { Window, Windowing } from "../answer";
import { sortLoci, type Loci } from "../sites/loci";
import { QuartetSites } from "../statistics/quartet-sites";
import { statisticsOf } from "../statistics/statistics";
import { sumsFrom, TERMS } from "../statistics/sums";
import { spansByBases, spansBySites, type Span } from "./spans";
import { checkWindowing } from "./windowing";

export const MAX_WINDOWS = 500_000;

interface WindowOptions {
  byOutgroup: boolean;
  contigLengths: ReadonlyMap<string, number>;
  /** Several trios share the limit. */
  most?: number;
}

/** A file with no positions is one run of sites, numbered from 1. */
function lociOf({ table: { loci, sites } }: QuartetSites): Loci {
  const numbered = (): Loci["positions"] => new Float64Array(sites).map((_, site) => site + 1);
  return loci ?? { contigs: [{ name: "sites", sites }], positions: numbered() };
}

function inOrder(quartet: QuartetSites): [QuartetSites, Loci] {
  const loci = lociOf(quartet);
  const sorted = sortLoci(loci);
  if (!sorted) return [quartet, loci];
  const table = quartet.table.rearranged(quartet.populations, sorted.order);
  return [new QuartetSites(table, [0, 1, 2, 3]), sorted.loci];
}

function limited(spans: Iterable<Span>, most: number): Span[] {
  const list: Span[] = [];
  for (const span of spans) {
    if (list.push(span) <= most) continue;
    throw new InputError(
      `That makes more than ${formatCount(MAX_WINDOWS)} windows, the limit${most < MAX_WINDOWS ? " for all trios together. Name one trio, or make" : ". Make"} the window or the step larger.`,
    );
  }
  return list;
}

/**
 * Contigs in the file's order, and each one's windows by position. The stretch between two
 * neighbouring edges is summed once, however many windows overlap there.
 */
export function windowsOf(
  unsorted: QuartetSites,
  windowing: Windowing,
  { byOutgroup, contigLengths, most = MAX_WINDOWS }: WindowOptions,
): Window[] {
  checkWindowing(windowing);
  const [quartet, loci] = inOrder(unsorted);
  const spans = limited(
    windowing.unit === "bases"
      ? spansByBases(loci, windowing, contigLengths)
      : spansBySites(loci, windowing, quartet),
    most,
  );
  const edges = Uint32Array.from(new Set(spans.flatMap(({ from, to }) => [from, to]))).sort();
  const stretches: { from: number; terms: Float64Array; positions: number }[] = [];
  let edge = 0;

  return spans.flatMap(({ chrom, start, end, from, to }) => {
    for (; edges[edge] < to; edge++) {
      const [first, last] = [edges[edge], edges[edge + 1]];
      let positions = 0;
      for (let site = first; site < last; site++) positions += loci.positions[site];
      stretches.push({ from: first, terms: quartet.terms(first, last, byOutgroup), positions });
    }
    while (stretches[0].from < from) stretches.shift();
    const totalOf = (index: number): number =>
      stretches.reduce((total, { terms }) => total + terms[index], 0);
    const sites = totalOf(TERMS.length);
    if (sites === 0) return [];

    const sums = sumsFrom((_, index) => totalOf(index));
    const bases = unsorted.table.loci ? end - start + 1 : null;
    const { D, D_patterson, fd, fdM, df, dXY } = statisticsOf(sums, bases);
    const mean = stretches.reduce((total, { positions }) => total + positions, 0) / (to - from);
    return {
      chrom,
      start,
      end,
      mid: Math.round(mean),
      sites,
      sites_kept: to - from,
      thin: sites < windowing.minSites,
      ABBA: sums.ABBA,
      BABA: sums.BABA,
      D,
      D_patterson,
      fd,
      fdM,
      df,
      dXY_P1_P2: dXY.P1_P2,
      dXY_P1_P3: dXY.P1_P3,
      dXY_P2_P3: dXY.P2_P3,
    };
  });
}
