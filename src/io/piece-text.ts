/**
 * Reads the text of one piece of a file, on any worker and independently of the others. A piece owns
 * each line that follows one of its newlines: it skips up to its first newline, and reads on past
 * its end to the next.
 */
import {
  inflateBlock,
  inflatedSize,
  MAX_BLOCK_BYTES,
  readBlock,
  readBlocks,
  type Block,
} from "./bgzf";
import { NEWLINE } from "./bytes";
import type { Container } from "./container";
import type { GzipStream } from "./gzip";
import { Inflater } from "./inflater";
import type { ByteSource } from "./source";

/** How a text file is cut up for workers. It depends on the file alone. */
export interface Pieces {
  container: Container;
  count: number;
  bytes: number;
}

/** Small files get small pieces, so that they spread over many workers too. */
const WANTED_PIECES = 64;
const MIN_BYTES = 2 ** 16;
/** Genotype text shrinks about 25-fold, so compressed pieces are smaller for the same work. */
const MAX_BYTES: Record<Container, number> = { plain: 2 ** 22, bgzf: 2 ** 19, gzip: 2 ** 18 };
/** With more fields than GT it shrinks far less. Such files are large, and get larger pieces. */
const LARGE = { pieces: 100, bytes: 2 ** 22 };

export function cutIntoPieces(size: number, container: Container): Pieces {
  const even = Math.ceil(size / WANTED_PIECES);
  const ofLarge = container === "bgzf" ? Math.min(LARGE.bytes, Math.ceil(size / LARGE.pieces)) : 0;
  const bytes = Math.max(MIN_BYTES, Math.min(MAX_BYTES[container], even), ofLarge);
  return { container, bytes, count: Math.ceil(size / bytes) };
}

export interface Timer {
  span<T>(name: string, work: () => T): T;
  spanAsync<T>(name: string, work: () => Promise<T>): Promise<T>;
}

/** The bytes that a piece took from the file. Consecutive pieces must meet exactly. */
export interface Extent {
  from: number;
  to: number;
}

/** The text is only lent: more text may take its place, so copy what must be kept. */
export type OnText = (text: Uint8Array) => void;

const BATCH_BYTES = 2 ** 20;
const OVERRUN_BYTES = 2 ** 16;

/** In a browser each read costs about a millisecond, so a piece's brings what `readOn` will want. */
function readingAhead(source: ByteSource): ByteSource {
  let held: { offset: number; bytes: Uint8Array } = { offset: 0, bytes: new Uint8Array(0) };
  return {
    ...source,
    read(offset, length) {
      if (offset < held.offset || offset + length > held.offset + held.bytes.length) {
        held = { offset, bytes: source.read(offset, length + OVERRUN_BYTES) };
      }
      return held.bytes.subarray(offset - held.offset, offset - held.offset + length);
    },
  };
}

export class PieceText {
  private readonly source: ByteSource;
  private gzip: GzipStream | undefined;
  private inflater: Inflater | undefined;

  constructor(
    source: ByteSource,
    private readonly pieces: Pieces,
    private readonly timer: Timer,
  ) {
    this.source = readingAhead(source);
  }

  /** Plain gzip is the exception: its pieces must be read in order, and end anywhere in a line. */
  async read(piece: number, onText: OnText): Promise<Extent | null> {
    if (this.pieces.container === "gzip") return this.readOwn(piece, onText);

    let inLine = piece === 0;
    const onOwnText: OnText = (text) => {
      if (inLine) return onText(text);
      const start = text.indexOf(NEWLINE) + 1;
      inLine = start > 0;
      if (inLine) onText(text.subarray(start));
    };
    const extent = await this.readOwn(piece, onOwnText);
    if (!extent || !inLine) return extent;
    this.readOn(extent.to, (text) => {
      const end = text.indexOf(NEWLINE) + 1;
      onText(end > 0 ? text.subarray(0, end) : text);
      return end > 0;
    });
    return extent;
  }

  /** The piece's own content, with no regard for lines. */
  async readOwn(piece: number, onText: OnText): Promise<Extent | null> {
    const { container, bytes } = this.pieces;
    const range = { from: piece * bytes, to: Math.min((piece + 1) * bytes, this.source.size) };
    if (container === "gzip") return this.readGzip(range, onText);
    if (container === "bgzf") return this.readBgzf(range, onText);
    onText(this.timer.span("read", () => this.source.read(range.from, range.to - range.from)));
    return range;
  }

  private readBgzf({ from, to }: Extent, onText: OnText): Extent | null {
    const blocks = this.timer.span("read", () => readBlocks(this.source, from, to));
    for (let next = 0; next < blocks.length;) {
      const batch: Block[] = [];
      for (let size = 0; size < BATCH_BYTES && next < blocks.length; next++) {
        batch.push(blocks[next]);
        size += inflatedSize(blocks[next]);
      }
      onText(this.inflate(batch));
    }
    const last = blocks.at(-1);
    return last ? { from: blocks[0].offset, to: last.offset + last.bytes.length } : null;
  }

  private inflate(blocks: Block[]): Uint8Array {
    return this.timer.span("inflate", () => {
      const inflater = (this.inflater ??= new Inflater(BATCH_BYTES + MAX_BLOCK_BYTES));
      inflater.clear();
      for (const block of blocks) inflateBlock(this.source, block, inflater);
      return inflater.text;
    });
  }

  /** The content from a piece's end, a little at a time, until `isEnough`. */
  readOn(offset: number, isEnough: (text: Uint8Array) => boolean): void {
    const { source, timer } = this;
    while (offset < source.size) {
      let text: Uint8Array;
      if (this.pieces.container === "bgzf") {
        const block = timer.span("read", () => readBlock(source, offset));
        text = this.inflate([block]);
        offset += block.bytes.length;
      } else {
        text = timer.span("read", () => source.read(offset, OVERRUN_BYTES));
        offset += text.length;
      }
      if (isEnough(text)) return;
    }
  }

  private async readGzip(range: Extent, onText: OnText): Promise<Extent> {
    const gzip = (this.gzip ??= new (await import("./gzip")).GzipStream(this.source));
    const isLast = range.to === this.source.size;
    for (let more = true; more && (isLast || gzip.position < range.to);) {
      const text = this.timer.span("inflate", () => gzip.read(BATCH_BYTES));
      onText(text);
      more = text.length === BATCH_BYTES;
    }
    return range;
  }
}
