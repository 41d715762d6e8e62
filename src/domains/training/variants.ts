import { markOf } from "../../analysis/placement";
import type { GpuDescription } from "../../engine/gpu/adapter";

/** One way to carry out a training step. All compute the same thing. */
export interface StepVariant {
  id: string;
  label: string;
  description: string;
  device: "wasm" | "webgpu";
  workers: number;
  /** Compiled as a whole, with neighbouring operations fused; or else a kernel for each operation. */
  fused: boolean;
  /** Every batch as wide as the longest example, and not as its own longest. */
  padded: boolean;
}

export const TUNED: StepVariant = {
  id: "tuned",
  label: "Tuned",
  description: "The step compiled as a whole, on WebAssembly SIMD, with no needless padding",
  device: "wasm",
  workers: 1,
  fused: true,
  padded: false,
};

export const AS_WRITTEN: StepVariant = {
  ...TUNED,
  id: "as-written",
  label: "As written",
  description: "A kernel for each operation, and every example as long as the longest",
  fused: false,
  padded: true,
};

export const COMPILED: StepVariant = {
  ...TUNED,
  id: "compiled",
  label: "Compiled",
  description: "The step compiled as a whole, and every example still as long as the longest",
  padded: true,
};

export const PARALLEL_ID = "parallel";

export function parallel(workers: number): StepVariant {
  return {
    ...TUNED,
    id: PARALLEL_ID,
    label: `Tuned, ${workers} workers`,
    description: "Each worker takes a part of the batch; their gradients are summed and sent back",
    workers,
  };
}

export function onGpu(adapter: GpuDescription): StepVariant {
  return {
    ...TUNED,
    id: "webgpu",
    label: `WebGPU${markOf(adapter)}`,
    description: "The tuned step, with the weights and the optimiser kept on the device",
    device: "webgpu",
  };
}
