import type { QuickerFormat, Trio } from "./answer";
import { Explorer, type Detail, type Query } from "./pipeline/explorer";
import type { Unanswered } from "./readers/missing-input";
import { openGenotypes, type Hints } from "./readers/table";
import type { SiteList } from "./readers/lists";
import type { GenotypeFile } from "./readers/reader";
import type { PartialDistances } from "./haplotypes/distances";
import { secondsPerSite } from "./scan/format-timing";
import { Scanner, type PieceResult, type ScanPlan } from "./scan/scanner";
import { PageSums, type BlockSums, type PageJob, type UsedSites } from "./trios/page-sums";
import { VariantTasks } from "./variants/tasks";
import type { FileRef } from "../../io/source";

/** What a worker can be asked to do with genotypes. */
export class GenotypeTasks extends VariantTasks {
  private scanner!: Scanner;
  private pageSums?: PageSums;
  private explorer!: Explorer;

  open(ref: FileRef, hints: Hints): Promise<GenotypeFile | Unanswered> {
    return openGenotypes(ref, hints);
  }

  beginScan(plan: ScanPlan): void {
    this.scanner?.close();
    this.scanner = new Scanner(plan, this.tracer);
  }

  scanSiteList(ref: FileRef): SiteList {
    return this.scanner.siteList(ref);
  }

  async scanPieces(
    file: number,
    from: number,
    to: number,
    sliceWanted: number,
  ): Promise<PieceResult[]> {
    const results: PieceResult[] = [];
    for (let piece = from; piece < to && !results.at(-1)?.fault; piece++) {
      const result = await this.scanner.scan(file, piece, sliceWanted);
      sliceWanted -= result.used;
      results.push(result);
    }
    return results;
  }

  takeDistances(): PartialDistances {
    return this.scanner.takeDistances();
  }

  secondsPerSite(plan: ScanPlan, format: QuickerFormat): Promise<number> {
    return secondsPerSite(plan, format);
  }

  affinities(job: PageJob): Float64Array {
    return this.tracer.span("order the trios", () =>
      (this.pageSums ??= new PageSums()).affinities(job),
    );
  }

  blockSums(job: PageJob, used: UsedSites): BlockSums {
    return this.tracer.span("sums", () => (this.pageSums ??= new PageSums()).blockSums(job, used));
  }

  async beginExploring(detail: Detail): Promise<void> {
    this.explorer = await Explorer.load(detail);
  }

  explore(query: Query): Trio {
    return this.explorer.trio(query);
  }
}
