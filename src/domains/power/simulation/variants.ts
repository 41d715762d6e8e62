import type { Variant } from "../../../report/schema";

const JOB = "One replicate: simulation, D, fd, df, D3 and D+";

/** Frames that the rules look for. */
export const SIMULATION_FRAME = "simulate";
export const STATISTICS_FRAME = "statistics";

/** A variant's label is also the name of its root in the flame graph. */
export const VARIANTS = {
  "as-written": {
    label: "As written",
    description:
      "whyslow's simulator, then a genotype matrix on which each statistic works out its own frequencies.",
    job: JOB,
    backend: "js",
  },
  tuned: {
    label: "Tuned",
    description: "The same simulator, then one pass over alleles packed into bits.",
    job: JOB,
    backend: "wasm",
  },
} satisfies Record<string, Pick<Variant, "label" | "description" | "job" | "backend">>;

export type VariantId = keyof typeof VARIANTS;
