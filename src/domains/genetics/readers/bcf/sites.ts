/** Turns the whole records of one piece of a BCF file into rows. */
import { readUint32 } from "../../../../io/bytes";
import { Call } from "../../kernels/calls";
import { MAX_PLOIDY, type Batch } from "../../kernels/rows";
import { cover, type Coverage } from "../../sites/coverage";
import { joinLoci, type Loci } from "../../sites/loci";
import { isSplit, MOST_RECORDS_OF_A_SITE } from "../../sites/split";
import { LociBuilder } from "../loci-builder";
import { LineFault, noneCounted, type PieceRead, type ReadContext } from "../reader";
import { SiteWriter } from "../row-writers";
import { emitVariable } from "../sorted-rows";
import type { BcfFile } from "./header";
import { BcfRecord, placeOf, positionOf } from "./record";

type RecordAt = [bytes: Uint8Array, start: number];

export class SiteReader {
  /** Those that were read without a fault. */
  records = 0;
  private readonly counted = noneCounted();
  private readonly coverage: Coverage = new Map();
  private readonly record: BcfRecord;
  /** The records of the last position, which wait for the next. */
  private site: RecordAt[] = [];
  private writer?: SiteWriter;
  /** For each row that the writer holds: its record's number, its span and its locus. */
  private readonly held = {
    numbers: [] as number[],
    spans: [] as number[],
    loci: new LociBuilder(),
  };
  private readonly loci: Loci[] = [];

  constructor(
    private readonly file: BcfFile,
    private readonly context: ReadContext,
  ) {
    this.record = new BcfRecord(file.samples.length, file.genotypeKey, context.useFilter);
  }

  add(bytes: Uint8Array, start: number): void {
    const { site } = this;
    const isOther = site.length > 0 && placeOf(...site[0]) !== placeOf(bytes, start);
    if (isOther || site.length === MOST_RECORDS_OF_A_SITE) this.endSite();
    this.site.push([bytes, start]);
  }

  /** For a fault that follows the records so far. */
  fail(cause: string): never {
    this.endSite();
    throw new LineFault(cause);
  }

  end(): PieceRead {
    this.endSite();
    this.writer?.flush();
    const { counted, coverage, records: lines } = this;
    return { ...counted, coverage, lines, loci: joinLoci(this.loci) };
  }

  private endSite(): void {
    const { site, record } = this;
    this.site = [];
    const split =
      site.length > 1 &&
      this.context.skipSplit &&
      positionOf(...site[0]) > 0 &&
      isSplit(site.map((each) => record.initials(...each)).filter((each) => each !== null));
    for (const [bytes, start] of site) {
      this.take(bytes, start, split);
      this.records++;
    }
  }

  private take(bytes: Uint8Array, start: number, split: boolean): void {
    const { record, context, held } = this;
    const { skipped, setAside } = this.counted;
    const reason = record.read(bytes, start);
    const span = context.onInvariant ? record.span : 0;
    const contig = this.file.contigs[readUint32(bytes, start + 8)];
    const position = positionOf(bytes, start);
    cover(this.coverage, contig, position, position + Math.max(0, span - 1));
    if (split && !reason) setAside.split_records++;
    if (reason || split) skipped[reason ?? "multiallelic"]++;
    if (split || (reason && span === 0)) return;

    const writer = this.writerFor(record.count);
    this.copyCalls(bytes, writer);
    if (context.zeroDepthIsMissing && record.findField(this.file.depthKey)) {
      this.dropUnread(bytes, writer);
    }
    if (context.withLoci) held.loci.add(contig, position);
    held.numbers.push(this.records);
    held.spans.push(span);
    writer.keep();
  }

  private copyCalls(bytes: Uint8Array, { calls, at, slots, width }: SiteWriter): void {
    const { record } = this;
    const { data, count, itemBytes } = record;
    if (itemBytes === 1 && count === slots)
      return calls.set(bytes.subarray(data, data + width), at);
    calls.fill(Call.None, at, at + width);
    for (let item = 0; item < this.file.samples.length * count; item++) {
      const call = Math.max(Call.None, Math.min(127, record.integerAt(data + item * itemBytes)));
      calls[at + Math.floor(item / count) * slots + (item % count)] = call;
    }
  }

  /** The record's last value is DP. */
  private dropUnread(bytes: Uint8Array, { calls, at, slots }: SiteWriter): void {
    const { record } = this;
    const stride = record.count * record.itemBytes;
    for (let sample = 0, depth = record.data; sample < this.file.samples.length; sample++) {
      if (bytes[depth] === 0 && record.integerAt(depth) === 0) {
        const call = calls.subarray(at + sample * slots, at + (sample + 1) * slots);
        if (call.some((allele) => allele >= Call.Ref)) this.counted.setAside.zero_depth_calls++;
        call.fill(Call.Missing);
      }
      depth += stride;
    }
  }

  private emit(batch: Batch): void {
    const { numbers, spans, loci } = this.held;
    numbers.length = 0;
    this.loci.push(
      emitVariable(this.context, batch, Uint32Array.from(spans.splice(0)), loci.take()),
    );
  }

  private writerFor(ploidy: number): SiteWriter {
    if (this.writer && ploidy <= this.writer.slots) return this.writer;
    if (ploidy > MAX_PLOIDY) {
      throw new LineFault(`a genotype has more than ${MAX_PLOIDY} alleles, which is the limit.`);
    }
    this.writer?.flush();
    const context = { ...this.context, onBatch: (batch: Batch) => this.emit(batch) };
    const { length } = this.file.samples;
    return (this.writer = new SiteWriter(context, length, Math.max(2, ploidy), (since) => {
      this.records = this.held.numbers[this.held.numbers.length - 1 - since];
      throw new LineFault("a genotype has an allele above 1, but the record has only 0 and 1.");
    }));
  }
}
