/** Answers for any trio and any windows from the counts that were kept, with no second reading. */
import type { Derived, Trio, Windowing } from "../answer";
import { OUTGROUP } from "../populations/design";
import type { Differences } from "../haplotypes/nearest";
import { QuartetSites } from "../statistics/quartet-sites";
import { SiteTable, type StoredTable } from "../sites/site-table";
import { windowsOf } from "../windows/windows";
import { trioFrom } from "../trios/trio";

export interface Genome {
  /** Of the table's populations. */
  names: string[];
  length: number | null;
  contigLengths: Map<string, number>;
}

/** What the page keeps of a run, beside its Report. */
export interface Detail extends Genome {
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

  static async load(detail: Detail): Promise<Explorer> {
    return new Explorer(await SiteTable.load(detail.table), detail);
  }

  sitesOf(trio: readonly string[]): QuartetSites {
    const populations = [...trio.map((name) => this.genome.names.indexOf(name)), OUTGROUP];
    if (this.last?.populations.join() !== populations.join()) {
      this.last = new QuartetSites(this.table, populations);
    }
    return this.last;
  }

  windows({ trio, derived, windowing, mostWindows: most }: Query): Pick<Trio, "windows"> {
    if (!windowing) return {};
    const options = { ...this.genome, byOutgroup: derived === "outgroup", most };
    return { windows: windowsOf(this.sitesOf(trio), windowing, options) };
  }

  trio(query: Query): Trio {
    const { names, length } = this.genome;
    const sites = this.sitesOf(query.trio);
    const summed = { blocks: sites.blocks(query.derived === "outgroup"), sites: sites.used };
    const trio = trioFrom([...query.trio, names[OUTGROUP]], summed, length, query.differences);
    return { ...trio, ...this.windows(query) };
  }
}
