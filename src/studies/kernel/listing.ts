import type { Entry } from "../table";

export const entry: Entry = {
  title: "Your own kernel",
  order: 90,
  reads: {
    what: "Your own kernel",
    formats: "a JavaScript module that exports variants, with optional WGSL",
  },
  samples: [
    {
      question: "Which of my own versions is faster?",
      detail: "A small module that evaluates a polynomial in three ways",
      files: ["polynomial.kernel.js"],
    },
  ],
};
