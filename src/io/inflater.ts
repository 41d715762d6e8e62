import kernelsUrl from "./assembly/index.wasm?url&inline";
import { Wasm } from "./wasm";

interface Exports {
  inflate(input: number, length: number, output: number, size: number): number;
  crc32(data: number, length: number, scratch: number): number;
}

/** The most that one stream may take or make. */
export const MAX_STREAM_BYTES = 65_536;
// What the kernels ask for.
const INPUT_BYTES = 8 * MAX_STREAM_BYTES;
const OVERRUN_BYTES = 288;
const ZEROS_BEFORE = 300 * 16;

/** Inflates small DEFLATE streams one after another, into memory that it uses again and again. */
export class Inflater {
  private readonly wasm = new Wasm<Exports>(kernelsUrl);
  private readonly input = this.wasm.allocate(INPUT_BYTES);
  private readonly scratch = this.wasm.allocate(ZEROS_BEFORE + MAX_STREAM_BYTES) + ZEROS_BEFORE;
  private readonly output: number;
  private filled = 0;

  /** `capacity` is the most that is added before it is cleared. */
  constructor(capacity: number) {
    this.output = this.wasm.allocate(capacity + OVERRUN_BYTES);
  }

  /** Returns the CRC-32 of what was added, or null unless the stream makes exactly `size` bytes. */
  add(stream: Uint8Array, size: number): number | null {
    const { inflate, crc32 } = this.wasm.exports;
    const at = this.output + this.filled;
    this.wasm.write(this.input, stream);
    if (!inflate(this.input, stream.length, at, size)) return null;
    this.filled += size;
    return crc32(at, size, this.scratch) >>> 0;
  }

  /** All that was added, until it is cleared. */
  get text(): Uint8Array {
    return this.wasm.bytes(this.output, this.filled);
  }

  clear(): void {
    this.filled = 0;
  }
}
