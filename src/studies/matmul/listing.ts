import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Matrix product",
  reads: {
    what: "Matrices to multiply",
    formats: "one or two, as .npy, CSV or HDF5 datasets",
  },
  samples: [
    {
      question: "How near its peak does this machine multiply?",
      detail: "Two random matrices, from plain loops to the GPU",
      files: [],
    },
  ],
};
