import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Singular value decomposition",
  reads: { what: "A matrix to decompose", formats: ".npy, CSV or an HDF5 dataset" },
  samples: [
    {
      question: "Why does an SVD gain less than a product?",
      detail: "A random matrix, decomposed the plain way and the tuned way",
      files: [],
    },
  ],
};
