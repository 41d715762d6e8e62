import type { Entry } from "../registry";

export const entry: Entry = {
  title: "Benchmark suite",
  order: 30,
  samples: [
    {
      question: "Does a tuned build pay off?",
      detail: "Matrix products, an SVD, a CNN and a BERT, timed for about a minute",
      isCase: true,
      files: [],
    },
  ],
};
