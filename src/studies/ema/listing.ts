import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Moving average on a GPU",
  reads: { what: "Time series", formats: "CSV, .npy or an HDF5 dataset, a series in each column" },
  samples: [
    {
      question: "The GPU is slower than the CPU",
      detail: "An exponential moving average of 1,000 simulated price paths",
      isCase: true,
      files: [],
    },
  ],
};
