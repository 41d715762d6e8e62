import { sum } from "../../../analysis/statistics";
import { atByte } from "../../../io/source";
import { formatCount, plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { GenotypeFile } from "../readers/table";
import type { PieceResult } from "./scanner";

/** Follows the pieces of one file, which must come in order, and checks that none of it was lost. */
export class FileCheck {
  /** What its .bim or .snp lists. */
  listedSites?: number;
  replicates = 0;
  private records = 0;
  private lines = 0;
  private readUpTo = 0;
  /** Inflated bytes of the coming pieces that belong to a record already read. */
  private overrun: number;

  constructor(readonly file: GenotypeFile) {
    this.overrun = file.format === "bcf" ? file.headerBytes : 0;
  }

  add({ extent, seam, fault, kept, skipped, lines = 0, replicates = 0 }: PieceResult): void {
    if (extent) {
      this.expectAt(extent.from);
      this.readUpTo = extent.to;
    }
    if (seam) this.checkSeam(seam);
    this.lines += lines;
    this.records += kept + sum(Object.values(skipped ?? {}));
    this.replicates += replicates;
    if (fault) throw this.faultInNext(fault);
  }

  end(): void {
    const { ref, positions } = this.file;
    if (this.readUpTo > 0) this.expectAt(ref.size);
    if (this.listedSites === undefined || this.listedSites === this.records) return;
    const list = typeof positions === "object" ? positions?.name : "";
    const cause = `it has ${plural(this.records, "site")}, and ${list} lists ${formatCount(this.listedSites)}. One of them is truncated, or they are not from one data set.`;
    throw fileError(ref.name, null, cause);
  }

  private faultInNext(cause: string): Error {
    const unit = ["bcf", "pgen"].includes(this.file.format) ? "record" : "line";
    return fileError(this.file.ref.name, `${unit} ${formatCount(this.lines + 1)}`, cause);
  }

  private checkSeam({ skipped, size, overrun }: NonNullable<PieceResult["seam"]>): void {
    if (Math.min(skipped, size) !== Math.min(this.overrun, size)) {
      throw this.faultInNext("the file is truncated or corrupt: no whole BCF record starts here.");
    }
    this.overrun = Math.max(overrun, this.overrun - size);
  }

  private expectAt(offset: number): void {
    if (offset === this.readUpTo) return;
    const cause = "the file is corrupt: a BGZF block should start here, and does not.";
    throw fileError(this.file.ref.name, atByte(this.readUpTo), cause);
  }
}
