import type { Runnable } from "../../../engine/benchmark/tasks";
import { Wasm } from "../../../io/wasm";
import type { Floats } from "../matrix";
import kernelsUrl from "./assembly/index.wasm?url&inline";
import { multiplyByLoops } from "./loops";
import { dtypeOf, sizesOf, type Product } from "./product";

type Address = number;
type Method = "loops" | "tuned";
type Kernel = (
  a: Address,
  b: Address,
  c: Address,
  m: number,
  k: number,
  n: number,
  scratch: Address,
) => void;
type Exports = Record<`${Method}${32 | 64}`, Kernel> & { scratchBytes(): number };

const ARRAYS = { float32: Float32Array, float64: Float64Array };

export function asWritten(product: Product): Runnable<Floats> {
  const { m, k, n } = sizesOf(product);
  const c = new ARRAYS[dtypeOf(product)](m * n);
  return {
    run: () => multiplyByLoops<Floats>(product.a.values, product.b.values, c, m, k, n),
    result: () => c,
  };
}

function inWasm(method: Method, product: Product): Runnable<Floats> {
  const { m, k, n } = sizesOf(product);
  const dtype = dtypeOf(product);
  const wasm = new Wasm<Exports>(kernelsUrl);
  const kernel = wasm.exports[`${method}${dtype === "float32" ? 32 : 64}`];
  const [a, b] = [wasm.store(product.a.values), wasm.store(product.b.values)];
  const c = wasm.allocate(m * n * ARRAYS[dtype].BYTES_PER_ELEMENT);
  const scratch = wasm.allocate(wasm.exports.scratchBytes());
  return {
    run: () => kernel(a, b, c, m, k, n, scratch),
    result: () => wasm.view<Floats>(ARRAYS[dtype], c, m * n).slice(),
  };
}

export const compiled = (product: Product): Runnable<Floats> => inWasm("loops", product);
export const tuned = (product: Product): Runnable<Floats> => inWasm("tuned", product);

/** For a product that is wanted for itself, and not timed. */
export function multiply(product: Product): Floats {
  const runnable = tuned(product);
  runnable.run();
  return runnable.result();
}
