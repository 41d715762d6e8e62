/**
 * Parsers are plain functions over a Reader. Where the bytes are not at hand and the storage is slow,
 * the Reader throws Missing; the bytes are then fetched alongside other reads, and the parser is run
 * again. So a parser may have no effect but its result.
 */
import { corrupt, Cursor } from "./cursor";
import type { OverlappedSource } from "./source";
import type { Superblock } from "./superblock";

/** Enough for an object's header and what usually follows it. */
export const READ_AHEAD = 4096;

const MAX_STRUCTURE_BYTES = 2 ** 26;
/** A parser that has been run this often waits for its reads, since each retry repeats all its work. */
const MAX_EXTENTS = 24;

export interface Extent {
  offset: number;
  bytes: Uint8Array;
}

export class Missing {
  constructor(
    readonly offset: number,
    readonly length: number,
  ) {}
}

export class Reader {
  constructor(
    readonly file: Superblock,
    private readonly source: OverlappedSource,
    readonly extents: Extent[],
  ) {}

  /** `what` names the structure, with its article. */
  at(offset: number, length: number, what: string): Cursor {
    const { file, extents } = this;
    for (let index = 0; index < extents.length; index++) {
      const { offset: origin, bytes } = extents[index];
      const from = offset - origin;
      if (from >= 0 && from + length <= bytes.length) {
        return new Cursor(file, bytes, origin, from, from + length, what);
      }
    }
    if (!(offset >= 0 && length <= MAX_STRUCTURE_BYTES && offset + length <= file.size)) {
      throw corrupt(file, Math.max(0, offset), `${what} here has an impossible size`);
    }
    const wanted = Math.min(Math.max(length, READ_AHEAD), file.size - offset);
    if (extents.length >= MAX_EXTENTS) extents.splice(1, 1);
    else if (!this.source.quick) throw new Missing(offset, wanted);
    const bytes = this.source.read(offset, wanted);
    extents.push({ offset, bytes });
    return new Cursor(file, bytes, offset, 0, length, what);
  }

  /** For a structure whose size shows only as it is read. */
  upTo(offset: number, length: number, what: string): Cursor {
    return this.at(offset, Math.min(length, this.file.size - offset), what);
  }
}
