import { sum } from "../../../analysis/statistics";
import { formatCount, plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { SiteList } from "../readers/site-list";
import { cover, type Coverage } from "../sites/coverage";
import { joinLoci, type Loci } from "../sites/loci";
import { noneSetAside, SET_ASIDE } from "../sites/set-aside";
import { SiteTable } from "../sites/site-table";
import { noneSkipped, SKIP_REASONS } from "../sites/skips";
import { joinPairs, noPairs, type CalledPairs } from "../statistics/called-pairs";
import type { WindowLimit } from "../windows/limit";
import { FileCheck } from "./file-check";
import { refuseOverlap, type Located } from "./overlap";
import type { PieceResult, ScanPlan } from "./scanner";

/** Adds up the pieces of a data set, which must come in order. */
export class Totals {
  readonly skipped = noneSkipped();
  readonly setAside = noneSetAside();
  kept = 0;
  /** By the first trio. */
  used = 0;
  calledAlleles = 0;
  altAlleles = 0;
  invariantPositions = 0;
  /** Of those positions. */
  readonly pairs: CalledPairs;
  readonly table: SiteTable;
  /** Empty for a format that cannot state its contigs. */
  readonly coverage: Coverage = new Map();
  readonly contigLengths: Map<string, number>;
  readonly notes: Set<string>;
  private readonly checks: FileCheck[];
  /** For each file. */
  private readonly located: Located[][];
  private replicates = 0;

  constructor(
    private readonly plan: ScanPlan,
    private readonly limit?: WindowLimit,
  ) {
    const { files, members, allSites } = plan;
    this.located = files.map(() => []);
    this.pairs = noPairs(allSites && members ? members.length : 0, allSites?.binBases ?? null);
    this.table = new SiteTable(members?.length ?? 0, plan.sharesTable);
    this.checks = files.map((file) => new FileCheck(file));
    this.contigLengths = new Map(files.flatMap(({ contigLengths = [] }) => [...contigLengths]));
    this.notes = new Set(files.flatMap(({ notes = [] }) => notes));
  }

  get records(): number {
    return this.kept + sum(Object.values(this.skipped));
  }

  addSiteList(file: number, { sites, loci, contigLengths, coverage }: SiteList): void {
    this.checks[file].listedSites = sites;
    for (const [name, length] of contigLengths) this.contigLengths.set(name, length);
    this.locate(file, loci, coverage);
  }

  private locate(file: number, loci?: Loci, coverage?: Coverage): void {
    for (const [name, range] of coverage ?? []) cover(this.coverage, name, ...range);
    if (!loci) return;
    this.located[file].push({ file: this.plan.files[file].ref.name, loci });
    this.limit?.addLoci(loci);
  }

  add(index: number, result: PieceResult): void {
    const file = this.plan.files[index];
    this.checks[index].add(result);
    for (const reason of SKIP_REASONS) this.skipped[reason] += result.skipped?.[reason] ?? 0;
    for (const kind of SET_ASIDE) this.setAside[kind] += result.setAside?.[kind] ?? 0;
    this.invariantPositions += result.invariantPositions;
    if (result.pairs) joinPairs(this.pairs, result.pairs);
    this.kept += result.kept;
    this.used += result.used;
    this.calledAlleles += result.calledAlleles;
    this.altAlleles += result.altAlleles;
    for (const columns of result.columns) this.table.append(columns);
    if (file.format === "ms") this.numberReplicates(result, file.length);
    this.locate(index, result.loci, result.coverage);
    this.limit?.checkSites(this.used);
    if (result.note) this.notes.add(result.note);
  }

  private numberReplicates({ replicates = 0, loci }: PieceResult, length: number | null): void {
    const nameOf = (own: number): string => String(this.replicates + own + 1);
    for (const contig of loci?.contigs ?? []) contig.name = nameOf(Number(contig.name));
    for (let own = 0; length && own < replicates; own++)
      this.contigLengths.set(nameOf(own), length);
    this.replicates += replicates;
  }

  end(): void {
    for (const check of this.checks) {
      check.end();
      const { file, replicates } = check;
      const promised = file.format === "ms" ? (file.header.command?.replicates ?? 0) : 0;
      if (replicates >= promised) continue;
      const cause = `it has ${plural(replicates, "replicate")}, and its command promises ${formatCount(promised)}. If it was cut on purpose, correct that number.`;
      throw fileError(file.ref.name, "line 1", cause);
    }
    if (this.replicates > 1) {
      this.notes.add(
        `The ${formatCount(this.replicates)} replicates were pooled, each as a contig. The study power gives their distribution.`,
      );
    }
    const located = this.located.splice(0).flat();
    if (this.plan.files.length > 1) refuseOverlap(located);
    if (this.plan.withLoci) this.table.loci = joinLoci(located.map(({ loci }) => loci));
  }
}
