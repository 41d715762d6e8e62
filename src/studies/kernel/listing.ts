import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Your own kernel",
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
