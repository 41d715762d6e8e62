import type { VariantInfo } from "../../../engine/benchmark/plan";

export const VARIANTS = {
  "as-written": {
    label: "Plain loops",
    description: "Three nested loops in JavaScript. The inner one walks down a column of B.",
    backend: "js",
  },
  compiled: {
    label: "Compiled",
    description:
      "The same source compiled ahead of time to WebAssembly, as Numba would compile it.",
    backend: "wasm",
  },
  tuned: {
    label: "Tuned",
    description:
      "Blocks packed to fit the caches, and tiles summed in vector registers, as a BLAS does it.",
    backend: "wasm",
  },
  "tuned-workers": {
    label: "Tuned, on workers",
    description:
      "The tuned kernel. Each worker holds its share of the operands, and keeps its part of the result.",
    backend: "wasm",
    parallelOf: "tuned",
  },
  gpu: {
    label: "Tiled on the GPU",
    description:
      "Tiles of 64 × 64 through workgroup memory. The copies to and from the device are in its time.",
    backend: "webgpu",
  },
} as const satisfies Record<string, VariantInfo>;

export type VariantId = keyof typeof VARIANTS;
