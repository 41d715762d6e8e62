/** Many trios as rows of numbers, in a quarter of the memory that their plain objects would take. */
import type { Jackknife, Statistics, Trio, Window } from "../answer";
import { NO_DIFFERENCES } from "../haplotypes/nearest";
import { dxyByPairs } from "../pipeline/divergence";
import type { Genome } from "../pipeline/explorer";
import { OUTGROUP } from "../populations/design";
import { BLOCKS, jackknives, termOf, totalsOf } from "../statistics/jackknife";
import { patternsOf, statisticsOf } from "../statistics/statistics";
import { sumsFrom, TERMS, type Sums } from "../statistics/sums";
import type { SummedTrio } from "./all-trios";

// A row has the terms, the members and the sites, then SE, Z and p of each D. NaN stands for null.
const MEMBERS = TERMS.length;
const SITES = MEMBERS + 3;
const OF_D = SITES + 1;
const OF_PATTERSON = OF_D + 3;
const ROW_LENGTH = OF_PATTERSON + 3;

export class TrioTable {
  readonly values: Float64Array;
  private filled = 0;

  constructor(
    readonly genome: Genome,
    capacity: number,
  ) {
    this.values = new Float64Array(capacity * ROW_LENGTH);
  }

  add({ members, sites, blocks }: SummedTrio): TrioRow {
    const start = ROW_LENGTH * this.filled++;
    const [ofD, ofPatterson] = jackknives((term) => termOf(blocks, term), sites);
    const errors = [ofD?.SE, ofD?.Z, ofD?.p, ofPatterson?.SE, ofPatterson?.Z, ofPatterson?.p];
    this.values.set(totalsOf(blocks), start);
    this.values.set([...members, sites, ...errors.map((value) => value ?? NaN)], start + MEMBERS);
    return new TrioRow(this, start);
  }
}

/** Works its fields out when they are read. It cannot be spread or sent to a thread: see `toJSON`. */
class TrioRow implements Trio {
  p_adjusted?: number | null = undefined;
  p_patterson_adjusted?: number | null = undefined;
  windows?: Window[] = undefined;

  constructor(
    private readonly table: TrioTable,
    private readonly start: number,
  ) {}

  private at(column: number): number {
    return this.table.values[this.start + column];
  }

  private nullable(column: number): number | null {
    return Number.isNaN(this.at(column)) ? null : this.at(column);
  }

  private jackknifeAt(column: number): Jackknife | null {
    const SE = this.nullable(column);
    if (SE === null) return null;
    return { blocks: BLOCKS, SE, Z: this.nullable(column + 1), p: this.nullable(column + 2) };
  }

  private totals(): Sums {
    return sumsFrom((_, index) => this.at(index));
  }

  get P1(): string {
    return this.table.genome.names[this.at(MEMBERS)];
  }
  get P2(): string {
    return this.table.genome.names[this.at(MEMBERS + 1)];
  }
  get P3(): string {
    return this.table.genome.names[this.at(MEMBERS + 2)];
  }
  get outgroup(): string {
    return this.table.genome.names[OUTGROUP];
  }
  get sites(): number {
    return this.at(SITES);
  }

  get statistics(): Statistics {
    const { length, pairs } = this.table.genome;
    const statistics = Object.assign(statisticsOf(this.totals(), length), {
      RNDmin: { ...NO_DIFFERENCES },
    });
    if (!pairs) return statistics;
    const members = [0, 1, 2].map((role) => this.at(MEMBERS + role));
    return { ...statistics, dXY: dxyByPairs(pairs, [...members, OUTGROUP]) };
  }

  get BBAA(): number {
    return patternsOf(this.totals()).BBAA;
  }
  get ABBA(): number {
    return patternsOf(this.totals()).ABBA;
  }
  get BABA(): number {
    return patternsOf(this.totals()).BABA;
  }
  get jackknife_D(): Jackknife | null {
    return this.jackknifeAt(OF_D);
  }
  get jackknife_D_patterson(): Jackknife | null {
    return this.jackknifeAt(OF_PATTERSON);
  }
  get Z(): number | null {
    return this.nullable(OF_D + 1);
  }
  get p(): number | null {
    return this.nullable(OF_D + 2);
  }
  get Z_patterson(): number | null {
    return this.nullable(OF_PATTERSON + 1);
  }
  get p_patterson(): number | null {
    return this.nullable(OF_PATTERSON + 2);
  }

  /** As a plain object. */
  toJSON(): Trio {
    const { P1, P2, P3, outgroup, sites, statistics, jackknife_D, jackknife_D_patterson } = this;
    const { Z, p, Z_patterson, p_patterson, windows, p_adjusted, p_patterson_adjusted } = this;
    const { BBAA, ABBA, BABA } = patternsOf(this.totals());
    const trio: Trio = {
      P1,
      P2,
      P3,
      outgroup,
      sites,
      statistics,
      BBAA,
      ABBA,
      BABA,
      jackknife_D,
      jackknife_D_patterson,
      Z,
      p,
      Z_patterson,
      p_patterson,
    };
    return Object.assign(trio, windows && { windows }, { p_adjusted, p_patterson_adjusted });
  }
}
