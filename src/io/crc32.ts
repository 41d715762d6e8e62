import kernelUrl from "./assembly/index.wasm?url&inline";
import { Wasm } from "./wasm";

interface Exports {
  crc32(previous: number, data: number, length: number): number;
}

const BATCH_BYTES = 65_536;
const ZEROS_BEFORE = 300 * 16;

let kernel: { wasm: Wasm<Exports>; data: number } | undefined;

/** The checksum of gzip. Pass the last result as `previous` to continue it. */
export function crc32(bytes: Uint8Array, previous = 0): number {
  if (!kernel) {
    const wasm = new Wasm<Exports>(kernelUrl);
    kernel = { wasm, data: wasm.allocate(ZEROS_BEFORE + BATCH_BYTES) + ZEROS_BEFORE };
  }
  let crc = previous;
  for (let from = 0; from < bytes.length; from += BATCH_BYTES) {
    const batch = bytes.subarray(from, from + BATCH_BYTES);
    kernel.wasm.write(kernel.data, batch);
    crc = kernel.wasm.exports.crc32(crc, kernel.data, batch.length);
  }
  return crc >>> 0;
}
