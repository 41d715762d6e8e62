/**
 * BCF has no mark between its records, so a worker finds its piece's first by what a record looks
 * like. It says where, and the coordinator checks that the piece before ended exactly there.
 */
import { concatenate, readUint32 } from "../../../../io/bytes";
import { Call } from "../../kernels/calls";
import { MAX_PLOIDY } from "../../kernels/rows";
import { noneSkipped } from "../../sites/skips";
import { LociBuilder } from "../loci-builder";
import { LineFault, openPieces, type PieceRead, type ReadContext, type Reader } from "../reader";
import { SiteWriter } from "../row-writers";
import type { BcfFile } from "./header";
import { BcfRecord, FIXED_BYTES, looksLikeRecord, recordBytes } from "./record";

export { open } from "./header";

/** Takes the inflated bytes of one piece, and as many more as its last record needs. */
class PieceParser {
  readonly skipped = noneSkipped();
  readonly loci = new LociBuilder();
  records = 0;
  /** Offsets in the piece's bytes: of the first record, of the next, and of the piece's end. */
  first: number | null = null;
  next = 0;
  size = Infinity;
  received = 0;
  private pending: Uint8Array = new Uint8Array(0);
  private readonly record: BcfRecord;
  private writer?: SiteWriter;
  /** The number of each record that the writer holds. */
  private written: number[] = [];

  constructor(
    private readonly file: BcfFile,
    private readonly context: ReadContext,
    isFirst: boolean,
  ) {
    this.record = new BcfRecord(file.samples.length, file.genotypeKey, context.useFilter);
    if (isFirst) this.first = this.next = file.headerBytes;
  }

  write(parts: readonly Uint8Array[]): void {
    const bytes = concatenate([this.pending, ...parts]);
    const origin = this.received - this.pending.length;
    this.received = origin + bytes.length;
    while (this.next < this.size && this.next + FIXED_BYTES < this.received) {
      const at = this.next - origin;
      if (!looksLikeRecord(bytes, at, this.file)) {
        if (this.first !== null)
          throw new LineFault("the file is corrupt: this is not a BCF record.");
        this.next++;
        continue;
      }
      this.first ??= this.next;
      const length = recordBytes(bytes, at);
      if (at + length > bytes.length) break;
      this.take(bytes, at);
      this.records++;
      this.next += length;
    }
    this.pending = bytes.subarray(this.next - origin);
  }

  private take(bytes: Uint8Array, start: number): void {
    const { record, file } = this;
    const reason = record.read(bytes, start);
    if (reason) return void this.skipped[reason]++;
    const { data, count, itemBytes } = record;
    const writer = this.writerFor(count);
    const { calls, at, slots, width } = writer;
    if (itemBytes === 1 && count === slots) calls.set(bytes.subarray(data, data + width), at);
    else {
      calls.fill(Call.None, at, at + width);
      for (let item = 0; item < file.samples.length * count; item++) {
        const call = Math.max(Call.None, Math.min(127, record.integerAt(data + item * itemBytes)));
        calls[at + Math.floor(item / count) * slots + (item % count)] = call;
      }
    }
    if (this.context.withLoci) {
      const contig = file.contigs[readUint32(bytes, start + 8)];
      this.loci.add(contig, (readUint32(bytes, start + 12) | 0) + 1);
    }
    this.written.push(this.records);
    writer.keep();
  }

  private writerFor(ploidy: number): SiteWriter {
    if (this.writer && ploidy <= this.writer.slots) return this.writer;
    if (ploidy > MAX_PLOIDY) {
      throw new LineFault(`a genotype has more than ${MAX_PLOIDY} alleles, which is the limit.`);
    }
    this.flush();
    const { length } = this.file.samples;
    return (this.writer = new SiteWriter(this.context, length, Math.max(2, ploidy), (since) => {
      this.records = this.written[this.written.length - 1 - since];
      throw new LineFault("a genotype has an allele above 1, but the record has only 0 and 1.");
    }));
  }

  flush(): void {
    this.writer?.flush();
  }
}

export function createReader(file: BcfFile, context: ReadContext): Reader {
  const { timer } = context;
  const [source, content] = openPieces(file, timer);

  async function read(piece: number): Promise<PieceRead> {
    const parser = new PieceParser(file, context, piece === 0);
    const parse = (parts: Uint8Array[]): void => timer.span("parse", () => parser.write(parts));
    try {
      const extent = await content.readOwn(piece, parse);
      const size = (parser.size = parser.received);
      if (extent && parser.next < size) {
        await content.readOn(extent.to, (part) => {
          parse([part]);
          return parser.next >= size;
        });
      }
      if (parser.first !== null && parser.next < size) {
        throw new LineFault("the file is truncated: it ends in the middle of this record.");
      }
      parser.flush();
      const overrun = Math.max(0, parser.next - size);
      const seam = { skipped: parser.first ?? size, size, overrun };
      const { skipped, loci, records: lines } = parser;
      return { skipped, loci: loci.take(), lines, extent, seam };
    } catch (error) {
      if (!(error instanceof LineFault)) throw error;
      return { lines: parser.records, fault: error.message };
    }
  }
  return { read, close: source.close };
}
