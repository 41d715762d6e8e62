import type { Entry } from "../table";

export const entry: Entry = {
  title: "Benchmark suite",
  order: 30,
  samples: [
    {
      question: "Does a tuned build pay off?",
      detail: "Products, an SVD, a CNN and a BERT: a verdict, then a minute of timings",
      isCase: true,
      files: [],
    },
  ],
};
