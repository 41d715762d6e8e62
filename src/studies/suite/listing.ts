import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Benchmark suite",
  samples: [
    {
      question: "Does a tuned build pay off?",
      detail: "Products, an SVD, a CNN and a BERT: a verdict, then a minute of timings",
      isCase: true,
      files: [],
    },
  ],
};
