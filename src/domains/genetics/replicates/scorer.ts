import type { Tracer } from "../../../engine/tracer";
import { PairDistances } from "../haplotypes/distances";
import { loadKernels } from "../kernels/load";
import { storeMasks, type Masks } from "../kernels/masks";
import { MAX_BATCH_SITES, rowLayout, type Layout } from "../kernels/rows";
import { COUNTS_PER_SITE } from "../statistics/quartet-sites";
import { ratio, rndMinOf, statisticsOf } from "../statistics/statistics";
import { sumsFrom, TERMS } from "../statistics/sums";

/** One replicate's variable sites, to be read once. */
export interface Sites {
  count: number;
  /** Writes the next sites as a bit for each haplotype, `rowBytes` apart. */
  fillNext(rows: Uint8Array, rowBytes: number, sites: number): void;
}

/** Which haplotypes belong to which population, and how many bases they span. */
export interface Design {
  haplotypes: number;
  /** Those of P1, P2, P3 and the outgroup. */
  members: number[][];
  length: number | null;
}

type Statistic = "D" | "fd" | "df" | "D3" | "Dplus" | "RNDmin";
type Divergence = `dXY_${"P1_P2" | "P1_P3" | "P2_P3" | "P1_O"}` | "pi_P1";
type Count = "segregating_sites" | "ABBA" | "BABA";
/** One replicate's values. Null where one is undefined. */
export type Scores = Record<Statistic | Divergence | Count, number | null>;

/** RNDmin is left undefined above this many pairs of haplotypes. */
export const MAX_PAIRS = 25_000_000;

/** `order` picks P1, P2, P3 and the outgroup from populations that lie one after another. */
export function designOf(sizes: number[], length: number | null, order = [0, 1, 2, 3]): Design {
  let haplotypes = 0;
  const populations = sizes.map((size) => Array.from({ length: size }, () => haplotypes++));
  return { haplotypes, members: order.map((index) => populations[index]), length };
}

/** Runs the kernels that scan genotype files over replicates. Allele 1 counts as derived. */
export class Scorer {
  private readonly kernels = loadKernels();
  private readonly terms = this.kernels.allocate(8 * TERMS.length);
  private readonly counts = this.kernels.allocate(2 * COUNTS_PER_SITE * MAX_BATCH_SITES);
  private readonly used = this.kernels.allocate(4 * MAX_BATCH_SITES);
  private readonly layout: Layout;
  private readonly rows: number;
  private readonly masks: Masks;
  private readonly distances: PairDistances;

  constructor(
    private readonly design: Design,
    private readonly tracer: Tracer,
  ) {
    const { kernels } = this;
    const { haplotypes, members } = design;
    const { planeBytes, rowBytes } = (this.layout = rowLayout(haplotypes, 1));
    this.masks = storeMasks(kernels, members, this.layout);
    this.distances = new PairDistances(kernels, [[], members[1], members[2]], MAX_PAIRS);
    this.rows = kernels.allocate(MAX_BATCH_SITES * rowBytes);
    // Every allele is called.
    for (let row = 0; row < MAX_BATCH_SITES; row++) {
      kernels.bytes(this.rows + row * rowBytes + planeBytes, planeBytes).fill(255);
    }
  }

  score(sites: Sites, withRndMin = true): Scores {
    const { kernels, tracer, layout } = this;
    kernels.view(Float64Array, this.terms, TERMS.length).fill(0);
    let differingInP1 = 0;
    for (let from = 0; from < sites.count; from += MAX_BATCH_SITES) {
      const batch = Math.min(MAX_BATCH_SITES, sites.count - from);
      const rows = kernels.bytes(this.rows, batch * layout.rowBytes);
      tracer.span("pack", () => sites.fillNext(rows, layout.rowBytes, batch));
      differingInP1 += tracer.span("count and sum", () => this.addSums(batch));
      if (withRndMin) tracer.span("RNDmin", () => this.distances.add(layout, this.used, batch));
    }
    return this.scoresOf(
      sites.count,
      differingInP1,
      withRndMin ? this.distances.takeNearest() : null,
    );
  }

  /** Returns how many pairs of haplotypes differ within P1, over these sites. */
  private addSums(sites: number): number {
    const { kernels, rows, counts, used } = this;
    const { masks, ranges } = this.masks;
    kernels.exports.countAlleles(rows, sites, this.layout.planeBytes, masks, ranges, counts, used);
    kernels.exports.addSums(counts, sites, false, this.terms);
    const derived = kernels.view(Uint16Array, counts, COUNTS_PER_SITE * sites);
    const size = this.design.members[0].length;
    let pairs = 0;
    for (let at = 0; at < derived.length; at += COUNTS_PER_SITE)
      pairs += derived[at] * (size - derived[at]);
    return pairs;
  }

  private scoresOf(sites: number, differingInP1: number, nearest: number | null): Scores {
    const { length, members } = this.design;
    const terms = this.kernels.view(Float64Array, this.terms, TERMS.length);
    const sums = sumsFrom((_, index) => terms[index]);
    const { D, fd, df, D3, Dplus, dXY } = statisticsOf(sums, length);
    const pairsInP1 = (members[0].length * (members[0].length - 1)) / 2;
    return {
      D,
      fd,
      df,
      D3,
      Dplus,
      RNDmin: rndMinOf(sums, { P1_P2: null, P1_P3: null, P2_P3: nearest }).P2_P3,
      segregating_sites: sites,
      ABBA: sums.ABBA,
      BABA: sums.BABA,
      dXY_P1_P2: dXY.P1_P2,
      dXY_P1_P3: dXY.P1_P3,
      dXY_P2_P3: dXY.P2_P3,
      dXY_P1_O: dXY.P1_O,
      pi_P1: ratio(differingInP1, length && pairsInP1 * length),
    };
  }
}
