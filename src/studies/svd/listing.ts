import type { Entry } from "../table";

export const entry: Entry = {
  title: "Singular value decomposition",
  order: 32,
  samples: [
    {
      question: "Why does an SVD gain less than a product?",
      detail: "A random matrix, decomposed the plain way and the tuned way",
      files: [],
    },
  ],
};
