import type { VariantInfo } from "../../../engine/benchmark/plan";

const FIVE_STATISTICS = "D, fd, df, D3 and D+";

/** A variant's label is also the name of its root in the flame graph. */
export const VARIANTS = {
  "as-written": {
    label: "As written",
    description: "Each statistic works out the allele frequencies it needs, on temporary arrays.",
    job: FIVE_STATISTICS,
    backend: "js",
  },
  compiled: {
    label: "Compiled",
    description:
      "The same source compiled ahead of time to WebAssembly, as Numba would compile it.",
    job: FIVE_STATISTICS,
    backend: "wasm",
  },
  "frequencies-once": {
    label: "Frequencies once",
    description: "The same statistics, sharing one set of frequencies.",
    job: FIVE_STATISTICS,
    backend: "js",
  },
  tuned: {
    label: "Tuned",
    description:
      "Alleles packed into bits and counted by popcount, with every sum in the same pass.",
    job: FIVE_STATISTICS,
    backend: "wasm",
  },
  "tuned-workers": {
    label: "Tuned, on workers",
    description: "The tuned kernel, with the sites of repeated runs shared out among the workers.",
    job: FIVE_STATISTICS,
    backend: "wasm",
    parallelOf: "tuned",
  },
  gpu: {
    label: "GPU counts",
    description:
      "A thread for each site counts the alleles, and the host takes the sums. Copies are included.",
    job: FIVE_STATISTICS,
    backend: "webgpu",
  },
  "rndmin-as-written": {
    label: "RNDmin as written",
    description: "Each haplotype of P2 is compared with each of P3, site by site.",
    job: "RNDmin",
    backend: "js",
  },
  "rndmin-tuned": {
    label: "RNDmin tuned",
    description: "Haplotypes packed into bits, and compared 64 sites at a time by popcount.",
    job: "RNDmin",
    backend: "wasm",
  },
  "rndmin-gpu": {
    label: "RNDmin on the GPU",
    description:
      "Haplotypes packed on the device, then a thread for each pair. Copies are included.",
    job: "RNDmin",
    backend: "webgpu",
  },
} as const satisfies Record<string, VariantInfo & { job: string }>;

export type VariantId = keyof typeof VARIANTS;
