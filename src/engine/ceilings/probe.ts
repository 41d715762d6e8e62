/** The worker's side of measuring the ceilings. */
import { Wasm } from "../../io/wasm";
import kernelsUrl from "./assembly/index.wasm?url&inline";

export type Probe = "float32" | "float64" | "read" | "copy";

interface Kernels {
  spin32(rounds: number, one: number): number;
  spin64(rounds: number, one: number): number;
  read(from: number, bytes: number): number;
  copy(from: number, bytes: number): void;
}

const ROUNDS = 100_000;
const VECTOR_OPERATIONS = 12 * ROUNDS;

/** How many operations one repeat does. */
export const OPERATIONS = { float32: 4 * VECTOR_OPERATIONS, float64: 2 * VECTOR_OPERATIONS };

let held: { wasm: Wasm<Kernels>; start: number; bytes: number } | undefined;

function claim(bytes: number): NonNullable<typeof held> {
  const wasm = new Wasm<Kernels>(kernelsUrl);
  const start = wasm.allocate(bytes);
  // Pages that were never written are all one page of zeros, which would stay in the cache.
  wasm.bytes(start, bytes).fill(1);
  return { wasm, start, bytes };
}

/** Streams through `bytes` of memory, or spins the arithmetic units. Null frees the memory. */
export function probeCeiling(probe: Probe | null, repeats = 0, bytes = 0): void {
  if (probe === null) return void (held = undefined);
  if (!held || held.bytes < bytes) held = claim(bytes);
  const { spin32, spin64, read, copy } = held.wasm.exports;
  for (let repeat = 0; repeat < repeats; repeat++) {
    if (probe === "float32") spin32(ROUNDS, 1);
    else if (probe === "float64") spin64(ROUNDS, 1);
    else (probe === "read" ? read : copy)(held.start, bytes);
  }
}
