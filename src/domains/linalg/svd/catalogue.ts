import type { Variant } from "../../../report/schema";

export const JOB = "SVD with vectors";

export const VARIANTS = {
  "as-written": {
    label: "Plain",
    description:
      "Golub and Reinsch's method as a textbook gives it, in JavaScript, on row-major arrays.",
    backend: "js",
  },
  tuned: {
    label: "Tuned",
    description:
      "The same method on columns in order, with vector kernels, rotations applied in batches, and QR first for a tall or wide matrix.",
    backend: "wasm",
  },
} satisfies Record<string, Pick<Variant, "label" | "description" | "backend">>;

export type VariantId = keyof typeof VARIANTS;
