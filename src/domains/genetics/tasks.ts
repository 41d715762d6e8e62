import type { Question } from "../../engine/events";
import type { FileRef } from "../../io/source";
import type { Trio } from "./answer";
import type { PartialDistances } from "./haplotypes/distances";
import { Explorer, type Query, type StoredCounts } from "./pipeline/explorer";
import type { SiteList } from "./readers/lists";
import { MissingInputError, type MissingInput } from "./readers/missing-input";
import type { Hints } from "./readers/reader";
import { openGenotypes, type GenotypeFile } from "./readers/table";
import { secondsPerSite, type QuickerFormat } from "./scan/format-timing";
import { Scanner, type PieceResult, type ScanPlan } from "./scan/scanner";
import type { PieceRange } from "./scan/steps";
import { PageSums, type BlockSums, type PageTask, type UsedSites } from "./trios/page-sums";
import { VariantTasks } from "./variants/tasks";

/** What a worker can be asked to do with genotypes. */
export class GenotypeTasks extends VariantTasks {
  private scanner!: Scanner;
  private pageSums?: PageSums;
  private explorer!: Explorer;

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

  scanSiteList(ref: FileRef): SiteList {
    return this.scanner.siteList(ref);
  }

  scanPieces(range: PieceRange, sliceWanted: number): Promise<PieceResult[]> {
    return this.scanner.scanPieces(range, sliceWanted);
  }

  takeDistances(): PartialDistances {
    return this.scanner.takeDistances();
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

  explore(query: Query): Trio {
    return this.explorer.trio(query);
  }
}
