import type { Window, Windowing } from "../answer";
import { sortLoci, type Loci } from "../sites/loci";
import { dxyOf, fitsBins, type CalledPairs } from "../statistics/called-pairs";
import { QuartetSites } from "../statistics/quartet-sites";
import { statisticsOf } from "../statistics/statistics";
import { sumsFrom, TERMS } from "../statistics/sums";
import { MAX_WINDOWS, tooManyWindows } from "./limit";
import { spansByBases, spansBySites, type Span } from "./spans";
import { checkWindowing } from "./windowing";

interface WindowOptions {
  byOutgroup: boolean;
  contigLengths: ReadonlyMap<string, number>;
  /** For all-sites data. */
  pairs?: CalledPairs;
  /** Several trios share the limit. */
  most?: number;
}

/** A file with no positions is one run of sites, numbered from 1. */
function lociOf({ table: { loci, sites } }: QuartetSites): Loci {
  const numbered = (): Loci["positions"] => new Float64Array(sites).map((_, site) => site + 1);
  return loci ?? { contigs: [{ name: "sites", sites }], positions: numbered() };
}

/** Every trio of a table needs the same order. */
const orders = new WeakMap<Loci, ReturnType<typeof sortLoci>>();

function inOrder(quartet: QuartetSites): [QuartetSites, Loci] {
  const loci = lociOf(quartet);
  if (!orders.has(loci)) orders.set(loci, sortLoci(loci));
  const sorted = orders.get(loci);
  if (!sorted) return [quartet, loci];
  const table = quartet.table.rearranged(quartet.populations, sorted.order);
  return [new QuartetSites(table, [0, 1, 2, 3]), sorted.loci];
}

function limited(spans: Iterable<Span>, most: number): Span[] {
  const list: Span[] = [];
  for (const span of spans) {
    if (list.push(span) > most) throw tooManyWindows(most);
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
  { byOutgroup, contigLengths, pairs, most = MAX_WINDOWS }: WindowOptions,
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
  const [P1, P2, P3] = unsorted.populations;
  const { unit, width, step } = windowing;
  const binned = pairs && unit === "bases" && fitsBins(pairs, width, step) ? pairs : undefined;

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
    const bases = unsorted.table.loci && !pairs ? end - start + 1 : null;
    const { D, D_patterson, fd, fdM, df, dXY } = statisticsOf(sums, bases);
    const window = { chrom, start, end };
    const mean = stretches.reduce((total, { positions }) => total + positions, 0) / (to - from);
    return {
      ...window,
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
      dXY_P1_P2: binned ? dxyOf(binned, [P1, P2], window) : dXY.P1_P2,
      dXY_P1_P3: binned ? dxyOf(binned, [P1, P3], window) : dXY.P1_P3,
      dXY_P2_P3: binned ? dxyOf(binned, [P2, P3], window) : dXY.P2_P3,
    };
  });
}
