/** The as-written script as a WASM module, with a garbage collector for its temporary arrays. */
import { Probe, Replicate } from "../variants/replicate";
import { runScript } from "../variants/script";

declare function enterSpan(name: string, length: i32): void;
declare function leaveSpan(): void;
declare function emit(value: f64): void;

class HostProbe implements Probe {
  enter(name: string): void {
    enterSpan(name, name.length);
  }

  leave(): void {
    leaveSpan();
  }
}

let matrix = new Int8Array(0);
const bounds = new Int32Array(5);

/** Returns the address to which the matrix must be copied. */
export function reserve(sites: i32, p2: i32, p3: i32, outgroup: i32, width: i32): usize {
  matrix = new Int8Array(sites * width);
  bounds[1] = p2;
  bounds[2] = p3;
  bounds[3] = outgroup;
  bounds[4] = width;
  return matrix.dataStart;
}

export function run(sites: i32, all: bool): void {
  const values = runScript(new Replicate(matrix, sites, bounds, new HostProbe(), false), all);
  for (let i = 0; i < values.length; i++) emit(values[i]);
}
