import type { InputFile } from "../../io/sniff";
import { openGenotypes } from "./readers/formats";
import type { GenotypeFile } from "./readers/reader";
import type { PartialDistances } from "./scan/distances";
import { Scanner, type PieceResult, type ScanPlan } from "./scan/scanner";
import { VariantTasks } from "./variants/tasks";

/** What a worker can be asked to do for this study. */
export class Tasks extends VariantTasks {
  private scanner!: Scanner;

  open(file: InputFile): Promise<GenotypeFile> {
    return openGenotypes(file);
  }

  beginScan(plan: ScanPlan): void {
    this.scanner?.close();
    this.scanner = new Scanner(plan, this.tracer);
  }

  scanPiece(piece: number, sliceWanted: number): Promise<PieceResult> {
    return this.scanner.scan(piece, sliceWanted);
  }

  takeDistances(): PartialDistances {
    return this.scanner.takeDistances();
  }
}
