import { BenchmarkTasks, type Runnable, type VariantContext } from "../../engine/benchmark/tasks";
import type { Question } from "../../engine/events";
import type { FileRef } from "../../io/source";
import type { Trio, Window, Windowing } from "./answer";
import type { PartialDistances } from "./haplotypes/distances";
import { Explorer, type Genome, type Query, type StoredCounts } from "./pipeline/explorer";
import { MissingInputError, type MissingInput } from "./readers/missing-input";
import type { Hints } from "./readers/reader";
import type { SiteList } from "./readers/site-list";
import { openGenotypes, type GenotypeFile } from "./readers/table";
import { secondsPerSite, type QuickerFormat } from "./scan/format-timing";
import { Scanner, type PieceResult, type ScanPlan, type Step } from "./scan/scanner";
import type { Slice } from "./scan/slice";
import { SiteTable } from "./sites/site-table";
import { PageSums, type BlockSums, type PageTask, type UsedSites } from "./trios/page-sums";
import type { Result, Spec, VariantRunner } from "./variants/runner";

/** What a worker can be asked to do with genotypes. */
export class GenotypeTasks extends BenchmarkTasks<Spec, Result> {
  private scanner!: Scanner;
  private pageSums?: PageSums;
  private explorer!: Explorer;
  private slice!: Slice;
  /** By number of sites. The variants on the same sites share one copy of them in WASM memory. */
  private readonly runners = new Map<number, VariantRunner>();

  /** What is missing comes back as a value, since an error loses its fields on leaving a worker. */
  async open(ref: FileRef, hints: Hints): Promise<GenotypeFile | Question<MissingInput>> {
    try {
      return await openGenotypes(ref, hints);
    } catch (error) {
      if (!(error instanceof MissingInputError)) throw error;
      return { message: error.message, detail: error.detail };
    }
  }

  beginScan(plan: ScanPlan): void {
    this.scanner?.close();
    this.scanner = new Scanner(plan, this.tracer);
  }

  async siteList(plan: ScanPlan, file: number, list: FileRef): Promise<SiteList> {
    const { listedSites } = await import("./scan/listed-sites");
    return listedSites(plan, { file: plan.files[file], list }, this.tracer);
  }

  scanStep(step: Step, sliceWanted: number): Promise<PieceResult[]> {
    return this.scanner.scanPieces(step, sliceWanted);
  }

  takeDistances(): PartialDistances {
    return this.scanner.distances.take();
  }

  secondsPerSite(plan: ScanPlan, format: QuickerFormat): Promise<number> {
    return secondsPerSite(plan, format);
  }

  affinities(task: PageTask): Float64Array {
    return this.tracer.span("order the trios", () =>
      (this.pageSums ??= new PageSums()).affinities(task),
    );
  }

  blockSums(task: PageTask, used: UsedSites): BlockSums {
    return this.tracer.span("sums", () => (this.pageSums ??= new PageSums()).blockSums(task, used));
  }

  async beginExploring(counts: StoredCounts): Promise<void> {
    this.explorer = await Explorer.load(counts);
  }

  exploreTable(table: SiteTable, genome: Genome): void {
    this.explorer = new Explorer(SiteTable.revive(table), genome);
  }

  windows(queries: Query[], windowing: Windowing): Window[][] {
    return this.tracer.span("windows", () =>
      queries.map((query) => this.explorer.windows(query, windowing)),
    );
  }

  explore(query: Query): Trio {
    return this.explorer.trio(query);
  }

  loadSlice(slice: Slice): void {
    this.slice = slice;
    this.runners.clear();
  }

  /** The variants' kernels load only once one is asked for. */
  protected async prepareVariant(spec: Spec, context: VariantContext): Promise<Runnable<Result>> {
    const { VariantRunner } = await import("./variants/runner");
    const { sites } = spec;
    const { matrix, bounds } = this.slice;
    const first = { matrix: matrix.subarray(0, sites * bounds[4]), sites, bounds };
    const runner = this.runners.get(sites) ?? new VariantRunner(first, this.tracer);
    this.runners.set(sites, runner);
    return runner.prepare(spec, context);
  }
}
