import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Benchmark suite",
  samples: [
    {
      question: "Does a tuned build pay off?",
      detail: "Four workloads: a verdict, then a minute of timings",
      isCase: true,
      files: [],
    },
  ],
};
