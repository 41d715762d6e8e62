/**
 * BCF has no mark between its records, so a worker finds its piece's first by what a record looks
 * like. It says where, and the coordinator checks that the piece before ended exactly there.
 */
import { concatenate } from "../../../../io/bytes";
import { MOST_RECORDS_OF_A_SITE } from "../../sites/split";
import { LineFault, openPieces, type PieceRead, type ReadContext, type Reader } from "../reader";
import type { BcfFile } from "./header";
import { FIXED_BYTES, looksLikeRecord, placeOf, recordBytes } from "./record";
import { SiteReader } from "./sites";

export { open } from "./header";

/** Follows a run of records that share a position. */
class Run {
  private place?: number;
  private records = 0;
  private isOver = false;

  takes(place: number): boolean {
    this.place ??= place;
    this.isOver ||= place !== this.place || this.records++ === MOST_RECORDS_OF_A_SITE;
    return !this.isOver;
  }
}

/**
 * Takes the inflated bytes of one piece, and as many more as it needs. So that no site is parted,
 * the first run of records in a piece is left to the piece before.
 */
class PieceParser {
  /** Offsets in the piece's bytes: of the first record, of the next, and of the piece's end. */
  first: number | null = null;
  next = 0;
  size = Infinity;
  /** Of the first record that starts beyond the piece, once it has been seen. */
  beyond?: number;
  received = 0;
  isDone = false;
  private pending: Uint8Array = new Uint8Array(0);
  private readonly opening?: Run;
  private readonly closing = new Run();

  constructor(
    private readonly file: BcfFile,
    private readonly sites: SiteReader,
    isFirst: boolean,
  ) {
    if (isFirst) this.first = this.next = file.headerBytes;
    else this.opening = new Run();
  }

  write(part: Uint8Array): void {
    const bytes = concatenate([this.pending, part]);
    const origin = this.received - this.pending.length;
    this.received = origin + bytes.length;
    while (this.next + FIXED_BYTES < this.received) {
      const at = this.next - origin;
      const isOwn = this.next < this.size;
      if (!isOwn) this.beyond ??= this.next;
      const isRecord = looksLikeRecord(bytes, at, this.file);
      // What is wrong beyond the piece is for the next to report.
      this.isDone = !isOwn && (this.first === null || !isRecord);
      if (this.isDone) return;
      if (!isRecord) {
        if (this.first !== null) this.sites.fail("the file is corrupt: this is not a BCF record.");
        this.next++;
        continue;
      }
      this.first ??= this.next;
      const length = recordBytes(bytes, at);
      if (at + length > bytes.length) break;
      const place = placeOf(bytes, at);
      this.isDone = !isOwn && !this.closing.takes(place);
      if (this.isDone) return;
      if (!this.opening?.takes(place)) this.sites.add(bytes, at);
      this.next += length;
    }
    this.pending = bytes.subarray(this.next - origin);
  }
}

export function createReader(file: BcfFile, context: ReadContext): Reader {
  const { timer } = context;
  const [source, content] = openPieces(file, timer);

  async function read(piece: number): Promise<PieceRead> {
    const sites = new SiteReader(file, context);
    const parser = new PieceParser(file, sites, piece === 0);
    const parse = (part: Uint8Array): void => timer.span("parse", () => parser.write(part));
    try {
      const extent = await content.readOwn(piece, parse);
      const size = (parser.size = parser.received);
      if (extent) {
        content.readOn(extent.to, (part) => {
          parse(part);
          return parser.isDone;
        });
      }
      if (parser.first !== null && parser.next < size) {
        sites.fail("the file is truncated: it ends in the middle of this record.");
      }
      const overrun = Math.max(0, (parser.beyond ?? parser.next) - size);
      const seam = { skipped: parser.first ?? size, size, overrun };
      return { ...timer.span("parse", () => sites.end()), extent, seam };
    } catch (error) {
      if (!(error instanceof LineFault)) throw error;
      return { lines: sites.records, fault: error.message };
    }
  }
  return { read, close: source.close };
}
