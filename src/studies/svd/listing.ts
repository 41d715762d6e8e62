import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Singular value decomposition",
  samples: [
    {
      question: "Why does an SVD gain less than a product?",
      detail: "A random matrix, decomposed the plain way and the tuned way",
      files: [],
    },
  ],
};
