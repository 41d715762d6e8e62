import type { VariantInfo } from "../../engine/benchmark/plan";
import type { Design } from "./model";

/** A frame that the rules look for. */
export const DOUBLE_FRAME = "X * 2";

export const JOBS: Record<Design, string> = {
  doubled: "Gradients with X * 2",
  saturating: "Gradients with a matrix that depends on a parameter",
};

export const VARIANTS = {
  "as-written": {
    label: "As written",
    description: "On the CPU, making X * 2 and the residuals anew for each evaluation.",
    backend: "js",
    design: "doubled",
  },
  tuned: {
    label: "Tuned",
    description: "The 2 moved onto beta, and all sums taken in one SIMD pass over X.",
    backend: "wasm",
    design: "doubled",
  },
  "tuned-workers": {
    label: "Tuned, on workers",
    description: "The rows shared out among the workers, which meet after every evaluation.",
    backend: "wasm",
    parallelOf: "tuned",
    design: "doubled",
  },
  "host-fallback": {
    label: "X * 2, GPU idle",
    description:
      "X is on the device, but X * 2 is not, so the whole call runs on the host, as was reported of Stan in 2020.",
    backend: "js",
    needsGpu: true,
    design: "doubled",
  },
  "gpu-upload": {
    label: "GPU, X * 2 uploaded",
    description: "The host computes X * 2 and uploads it for each evaluation, as Stan 2.39 does.",
    backend: "webgpu",
    design: "doubled",
  },
  "gpu-resident": {
    label: "GPU, data resident",
    description: "X * 2 is computed once, as in transformed data, and stays on the device.",
    backend: "webgpu",
    design: "doubled",
  },
  "gpu-coefficients": {
    label: "GPU, 2 * beta",
    description: "X stays on the device, and the 2 moves onto the coefficients.",
    backend: "webgpu",
    design: "doubled",
  },
  "dependent-as-written": {
    label: "Transform on the host",
    description:
      "X ./ (1 + gamma * abs(X)) cannot be computed beforehand. The CPU makes it anew for each evaluation.",
    backend: "js",
    // With no GPU there is nothing to compare it with.
    needsGpu: true,
    design: "saturating",
  },
  "gpu-fused": {
    label: "GPU, transform fused",
    description: "X stays on the device, and the kernel transforms each value as it reads it.",
    backend: "webgpu",
    design: "saturating",
  },
} as const satisfies Record<string, VariantInfo & { design: Design }>;

export type VariantId = keyof typeof VARIANTS;
