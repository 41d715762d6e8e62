/** The worker's side of measuring the ceilings. */
import kernelsUrl from "./assembly/index.wasm?url&inline";

export type Probe = "float32" | "float64" | "read" | "copy";

interface Kernels {
  memory: WebAssembly.Memory;
  spin32(rounds: number, one: number): number;
  spin64(rounds: number, one: number): number;
  read(from: number, bytes: number): number;
  copy(from: number, bytes: number): void;
}

const PAGE_BYTES = 65_536;
const ROUNDS = 100_000;
const VECTOR_OPERATIONS = 12 * ROUNDS;

/** How many operations one repeat does. */
export const OPERATIONS = { float32: 4 * VECTOR_OPERATIONS, float64: 2 * VECTOR_OPERATIONS };

let kernels: Kernels | undefined;

function instantiate(): Kernels {
  const binary = atob(kernelsUrl.slice(kernelsUrl.indexOf(",") + 1));
  const module = new WebAssembly.Module(Uint8Array.from(binary, (char) => char.charCodeAt(0)));
  return new WebAssembly.Instance(module).exports as unknown as Kernels;
}

/** Streams through `bytes` of memory, or spins the arithmetic units. Null frees the memory. */
export function probeCeiling(probe: Probe | null, repeats = 0, bytes = 0): void {
  if (probe === null) return void (kernels = undefined);
  const { memory, spin32, spin64, read, copy } = (kernels ??= instantiate());
  const held = memory.buffer.byteLength;
  if (held < bytes) {
    memory.grow(Math.ceil((bytes - held) / PAGE_BYTES));
    // Pages that were never written are all one page of zeros, which would stay in the cache.
    new Uint8Array(memory.buffer).fill(1);
  }
  for (let repeat = 0; repeat < repeats; repeat++) {
    if (probe === "float32") spin32(ROUNDS, 1);
    else if (probe === "float64") spin64(ROUNDS, 1);
    else (probe === "read" ? read : copy)(0, bytes);
  }
}
