/** How much of a product the GPU is given. */
import { shrunk, type Dtype, type Sizes } from "./product";

export const GPU_TILE = 64;

/** The size of storage buffer that every WebGPU device allows. */
const BUFFER_VALUES = 2 ** 25;
/** Multiplications, and terms in a sum, well within a driver's patience for one kernel. */
const BUDGETS = { hardware: 2e10, software: 4e6 };
const MAX_TERMS = 2 ** 17;

export function whyNotOnGpu({ m, k, n, dtype }: Sizes & { dtype: Dtype }): string | null {
  if (dtype === "float64") return "WebGPU has no float64";
  const fits = Math.max(m * k, k * n, m * n) <= BUFFER_VALUES;
  return fits ? null : "a matrix is larger than the 128 MiB that every GPU's buffers hold";
}

/** A thin matrix costs as much as one that fills its tiles. */
export function gpuSlice({ m, k, n }: Sizes, software: boolean): Sizes {
  const filled = {
    m: Math.max(m, GPU_TILE),
    k: Math.min(Math.max(k, 16), MAX_TERMS),
    n: Math.max(n, GPU_TILE),
  };
  const fitting = shrunk(filled, software ? BUDGETS.software : BUDGETS.hardware, GPU_TILE);
  return { m: Math.min(m, fitting.m), k: Math.min(k, fitting.k), n: Math.min(n, fitting.n) };
}
