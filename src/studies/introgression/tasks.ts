import type { Tracer } from "../../engine/tracer";
import type { InputFile } from "../../io/sniff";
import { openGenotypes } from "./readers/formats";
import type { GenotypeFile } from "./readers/reader";
import type { PartialDistances } from "./scan/distances";
import { Scanner, type PieceResult, type ScanPlan } from "./scan/scanner";
import type { Slice } from "./scan/slice";
import type { Sums } from "./statistics/sums";
import type { ScriptResult, ScriptVariant, VariantRunner } from "./variants/runner";

/** What a worker can be asked to do for this study. */
export class Tasks {
  private scanner!: Scanner;
  private runner!: VariantRunner;

  constructor(private readonly tracer: Tracer) {}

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

  async loadSlice(slice: Slice): Promise<void> {
    const { VariantRunner } = await import("./variants/runner");
    this.runner = new VariantRunner(slice, this.tracer);
  }

  script(variant: ScriptVariant, repeats: number, all: boolean): ScriptResult {
    return this.runner.script(variant, repeats, all);
  }

  tuned(from: number, to: number): Sums[] {
    return this.runner.tuned(from, to);
  }

  nearestPair(tuned: boolean, sites: number, repeats: number): number {
    return this.runner.nearestPair(tuned, sites, repeats);
  }
}
