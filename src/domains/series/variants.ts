import type { VariantInfo } from "../../engine/benchmark/plan";
import type { Block, Shape } from "./paths";

export const VARIANTS = {
  "as-written": {
    label: "As written",
    description:
      "Two loops on the CPU, over paths and then over time. They run as machine code here; Python's are far slower.",
    backend: "js",
  },
  tuned: {
    label: "Tuned",
    description: "Several paths at once in SIMD registers, reading memory in its order.",
    backend: "wasm",
  },
  "tuned-workers": {
    label: "Tuned, on workers",
    description: "The tuned kernel, with the paths shared out among the workers.",
    backend: "wasm",
    parallelOf: "tuned",
  },
  "gpu-as-written": {
    label: "GPU as written",
    description: "The same two loops on a tensor: four launches for each element.",
    backend: "webgpu",
  },
  "gpu-read-back": {
    label: "GPU, read at each step",
    description: "A launch for each time step, and one value read back after it, as .item() does.",
    backend: "webgpu",
  },
  "gpu-per-step": {
    label: "GPU, launch per step",
    description: "One launch for each time step, over all the paths.",
    backend: "webgpu",
  },
  "gpu-per-path": {
    label: "GPU, thread per path",
    description: "One launch in all: each thread walks one path.",
    backend: "webgpu",
  },
  "gpu-scan": {
    label: "GPU, parallel scan",
    description: "Three launches that cut each path into chunks, for few long series.",
    backend: "webgpu",
  },
} as const satisfies Record<string, VariantInfo>;

export type VariantId = keyof typeof VARIANTS;

type Size = Pick<Shape, "paths" | "steps">;

/** A copy for each path's first value, and four operations for every later one. */
export function launchesAsWritten({ paths, steps }: Size): number {
  return paths * (1 + 4 * (steps - 1));
}

/** Every variant has its own copy of what it is timed on, and of its answer. */
const MOST_VALUES = 10_000_000;

/** The most steps and values that keep one run short, on a real GPU and on a software one. */
const GPU_LIMITS: Partial<Record<VariantId, Record<"real" | "software", [number, number]>>> = {
  "gpu-as-written": { real: [256, 512], software: [64, 128] },
  "gpu-read-back": { real: [256, MOST_VALUES], software: [24, 1e5] },
  "gpu-per-step": { real: [4096, MOST_VALUES], software: [64, 2e5] },
  // One thread's loop must end well before a driver's watchdog fires.
  "gpu-per-path": { real: [1e6, MOST_VALUES], software: [2e4, 4e5] },
  "gpu-scan": { real: [MOST_VALUES, MOST_VALUES], software: [5e4, 5e4] },
};

/** Just enough to show the pattern, where the browser is slow to answer each. */
const MOST_SLOW_WAITS = 20;

/** The part of `shape` that a variant is timed on. It keeps every path where it can. */
export function sliceFor(
  id: VariantId,
  shape: Size,
  { software = false, slowWaits = false } = {},
): Block {
  const limits = GPU_LIMITS[id]?.[software ? "software" : "real"];
  const [mostSteps, mostValues] = limits ?? [MOST_VALUES, MOST_VALUES];
  const withEveryPath = Math.max(256, Math.floor(mostValues / shape.paths));
  const waited = slowWaits && id === "gpu-read-back" ? MOST_SLOW_WAITS : Infinity;
  const steps = Math.min(shape.steps, mostSteps, withEveryPath, waited);
  return { first: 0, paths: Math.min(shape.paths, Math.floor(mostValues / steps)), steps };
}
