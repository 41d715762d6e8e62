import { formatCount, plural, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { sum } from "../../../report/statistics";
import { joinLoci, type Loci } from "../loci";
import type { SiteList } from "../readers/lists";
import { skippedFrom, type GenotypeFile } from "../readers/reader";
import { SiteTable } from "../statistics/site-table";
import { FileCheck } from "./file-check";
import type { PieceResult, ScanPlan } from "./scanner";

/** Adds up the pieces of a data set, which must come in order. */
export class Totals {
  skipped = skippedFrom(() => 0);
  kept = 0;
  /** By the first trio. */
  used = 0;
  calledAlleles = 0;
  altAlleles = 0;
  readonly table: SiteTable;
  readonly contigLengths: Map<string, number>;
  readonly notes: Set<string>;
  private readonly checks: FileCheck[];
  private readonly loci: Loci[] = [];
  /** The file that starts at each locus. */
  private readonly starts = new Map<string, GenotypeFile>();
  private located?: GenotypeFile;
  private replicates = 0;

  constructor(private readonly plan: ScanPlan) {
    const { files, members } = plan;
    this.table = new SiteTable(members?.length ?? 0);
    this.checks = files.map((file) => new FileCheck(file));
    this.contigLengths = new Map(files.flatMap(({ contigLengths }) => [...contigLengths]));
    this.notes = new Set(files.flatMap(({ notes }) => notes));
  }

  get records(): number {
    return this.kept + sum(Object.values(this.skipped));
  }

  addSiteList(file: number, { sites, loci }: SiteList): void {
    this.checks[file].listedSites = sites;
    if (loci) this.addLoci(this.plan.files[file], loci);
  }

  add(index: number, result: PieceResult): void {
    const file = this.plan.files[index];
    this.checks[index].add(result);
    this.skipped = skippedFrom((reason) => this.skipped[reason] + (result.skipped?.[reason] ?? 0));
    this.kept += result.kept;
    this.used += result.used;
    this.calledAlleles += result.calledAlleles;
    this.altAlleles += result.altAlleles;
    for (const columns of result.columns) this.table.append(columns);
    if (file.format === "ms") this.numberReplicates(result, file.layout.length);
    if (result.loci) this.addLoci(file, result.loci);
    if (result.note) this.notes.add(result.note);
  }

  private numberReplicates({ replicates = 0, loci }: PieceResult, length: number | null): void {
    const nameOf = (own: number): string => String(this.replicates + own + 1);
    for (const contig of loci?.contigs ?? []) contig.name = nameOf(Number(contig.name));
    for (let own = 0; length && own < replicates; own++)
      this.contigLengths.set(nameOf(own), length);
    this.replicates += replicates;
  }

  private addLoci(file: GenotypeFile, loci: Loci): void {
    if (loci.contigs.length === 0) return;
    this.loci.push(loci);
    if (this.located === file) return;
    this.located = file;
    const start = `${quote(loci.contigs[0].name)}, position ${formatCount(loci.positions[0])}`;
    const key = `${loci.contigs[0].name} ${loci.positions[0]}`;
    const other = this.starts.get(key);
    if (other) {
      const cause = `it starts at the same site as ${other.ref.name} (${start}), which would count twice. Give one file for each chromosome.`;
      throw fileError(file.ref.name, null, cause);
    }
    this.starts.set(key, file);
  }

  end(): void {
    for (const check of this.checks) {
      check.end();
      const { file, replicates } = check;
      const promised = file.format === "ms" ? (file.layout.header.command?.replicates ?? 0) : 0;
      if (replicates >= promised) continue;
      const cause = `it has ${plural(replicates, "replicate")}, and its command promises ${formatCount(promised)}. If it was cut on purpose, correct that number.`;
      throw fileError(file.ref.name, "line 1", cause);
    }
    if (this.replicates > 1) {
      this.notes.add(
        `The ${formatCount(this.replicates)} replicates were pooled, each as a contig. The study power gives their distribution.`,
      );
    }
    if (this.plan.withLoci) this.table.loci = joinLoci(this.loci.splice(0));
  }
}
