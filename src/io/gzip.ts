import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
  ZStream,
} from "pako";
import { fileError } from "../report/input-error";
import { atByte, type ByteSource } from "./source";

const GZIP_WINDOW_BITS = 16 + 15;
const INPUT_BYTES = 2 ** 17;

/** Inflates a gzip file of any number of members from its start, checking each one's CRC. */
export class GzipStream {
  /** How much of the compressed file has been used. */
  position = 0;
  private readonly stream = new ZStream();
  private betweenMembers = true;

  constructor(private readonly source: ByteSource) {
    zlibInflateInit2(this.stream, GZIP_WINDOW_BITS);
  }

  /** Shorter than `length` only at the end of the file. */
  read(length: number): Uint8Array {
    const { stream } = this;
    stream.output = new Uint8Array(length);
    stream.next_out = 0;
    stream.avail_out = length;
    while (stream.avail_out > 0 && this.hasInput()) this.inflate();
    return stream.output.subarray(0, stream.next_out);
  }

  private hasInput(): boolean {
    const { stream, source } = this;
    if (stream.avail_in === 0) {
      stream.input = source.read(this.position, INPUT_BYTES);
      stream.next_in = 0;
      stream.avail_in = stream.input.length;
    }
    if (stream.avail_in > 0 || this.betweenMembers) return stream.avail_in > 0;
    const cause =
      "the file is truncated: it ends here, in the middle of its gzip data. Copy or download it again.";
    throw fileError(source.name, atByte(source.size), cause);
  }

  private inflate(): void {
    const { stream } = this;
    const available = stream.avail_in;
    const status = zlibInflate(stream, Z_NO_FLUSH);
    this.position += available - stream.avail_in;
    this.betweenMembers = status === Z_STREAM_END;
    if (this.betweenMembers) zlibInflateReset(stream);
    else if (status !== Z_OK && status !== Z_BUF_ERROR) {
      const cause = `the file is corrupt at or before this place (gzip: ${stream.msg}).`;
      throw fileError(this.source.name, atByte(this.position), cause);
    }
  }
}
