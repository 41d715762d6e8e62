import { atByte } from "../../../io/source";
import { formatCount } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { sum } from "../../../report/statistics";
import { skippedFrom, type GenotypeFile } from "../readers/reader";
import { SiteCounts } from "../statistics/site-counts";
import { appendRun, type WindowRun } from "../statistics/windows";
import type { PieceResult } from "./scanner";

/** Adds up the pieces of a file, which must come in order, and checks that none of it was lost. */
export class Totals {
  skipped = skippedFrom(() => 0);
  kept = 0;
  calledAlleles = 0;
  altAlleles = 0;
  readonly counts = new SiteCounts();
  readonly windows: WindowRun[] = [];
  readonly notes: Set<string>;
  private lines = 0;
  private readUpTo = 0;

  constructor(private readonly file: GenotypeFile) {
    this.notes = new Set(file.notes);
  }

  get records(): number {
    return this.kept + sum(Object.values(this.skipped));
  }

  add(result: PieceResult, piece: number): void {
    const { name, size } = this.file.ref;
    if (result.extent) {
      this.expectAt(result.extent.from);
      this.readUpTo = result.extent.to;
    }
    this.lines += result.lines;
    if (result.fault) throw fileError(name, `line ${formatCount(this.lines + 1)}`, result.fault);
    if (this.file.format === "vcf" && piece === this.file.pieceCount - 1) this.expectAt(size);

    this.skipped = skippedFrom((reason) => this.skipped[reason] + result.skipped[reason]);
    this.kept += result.kept;
    this.calledAlleles += result.calledAlleles;
    this.altAlleles += result.altAlleles;
    for (const counts of result.counts) this.counts.append(counts);
    for (const run of result.windows) appendRun(this.windows, run);
    if (result.note) this.notes.add(result.note);
  }

  private expectAt(offset: number): void {
    if (offset === this.readUpTo) return;
    const cause = "the file is corrupt: a BGZF block should start here, and does not.";
    throw fileError(this.file.ref.name, atByte(this.readUpTo), cause);
  }
}
