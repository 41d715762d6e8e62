import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Regression on a GPU",
  reads: {
    what: "Regression data",
    formats: "CSV, .npy or an HDF5 dataset: predictors and a column y",
  },
  samples: [
    {
      question: "The GPU silently drops out",
      detail: "A Stan regression on a million rows, with X * 2 in place of X",
      isCase: true,
      files: [],
    },
  ],
};
