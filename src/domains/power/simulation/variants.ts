import type { VariantInfo } from "../../../engine/benchmark/plan";

/** Frames that the rules look for. */
export const SIMULATION_FRAME = "simulate";
export const STATISTICS_FRAME = "statistics";

export type VariantId = "as-written" | "tuned";

export const VARIANTS: Record<VariantId, VariantInfo<VariantId>> = {
  "as-written": {
    label: "As written",
    description:
      "whyslow's simulator, then a genotype matrix on which each statistic works out its own frequencies.",
    backend: "js",
  },
  tuned: {
    label: "Tuned",
    description: "The same simulator, then one pass over alleles packed into bits.",
    backend: "wasm",
  },
};

export interface VariantResult {
  /** D, fd, df, D3 and D+, with NaN where one is undefined. */
  values: number[];
  counters: { sites: number; recombinations: number };
}
