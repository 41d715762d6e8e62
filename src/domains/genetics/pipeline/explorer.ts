/** Answers for any trio and any windows from the counts that were kept, with no second reading. */
import type { Derived, Differences, Trio, Window, Windowing } from "../answer";
import { OUTGROUP } from "../populations/design";
import { SiteTable, type StoredTable } from "../sites/site-table";
import { QuartetSites } from "../statistics/quartet-sites";
import { trioFrom } from "../statistics/trio";
import { windowsOf } from "../windows/windows";
import { dxyByPairs, type Divergence } from "./divergence";

export interface Genome extends Divergence {
  /** Of the table's populations. */
  names: string[];
  contigLengths: Map<string, number>;
}

/** All that an `Explorer` needs, in a form that can pass between threads. */
export interface StoredCounts extends Genome {
  table: StoredTable;
  /** Whether allele 1 means something, so that it can be taken as derived. */
  hasReference: boolean;
}

export interface Query {
  trio: readonly string[];
  derived: Derived;
  windowing?: Windowing;
  mostWindows?: number;
  differences?: Differences;
}

export class Explorer {
  private last?: QuartetSites;

  constructor(
    private readonly table: SiteTable,
    private readonly genome: Genome,
  ) {}

  static async load(counts: StoredCounts): Promise<Explorer> {
    return new Explorer(await SiteTable.load(counts.table), counts);
  }

  sitesOf(trio: readonly string[]): QuartetSites {
    const populations = [...trio.map((name) => this.genome.names.indexOf(name)), OUTGROUP];
    if (this.last?.populations.join() !== populations.join()) {
      this.last = new QuartetSites(this.table, populations);
    }
    return this.last;
  }

  windows({ trio, derived, mostWindows: most }: Query, windowing: Windowing): Window[] {
    const options = { ...this.genome, byOutgroup: derived === "outgroup", most };
    return windowsOf(this.sitesOf(trio), windowing, options);
  }

  trio(query: Query): Trio {
    const { names, length, pairs } = this.genome;
    const sites = this.sitesOf(query.trio);
    const summed = { blocks: sites.blocks(query.derived === "outgroup"), sites: sites.used };
    const trio = trioFrom([...query.trio, names[OUTGROUP]], summed, length, query.differences);
    if (pairs) trio.statistics.dXY = dxyByPairs(pairs, sites.populations);
    return query.windowing ? { ...trio, windows: this.windows(query, query.windowing) } : trio;
  }
}
