import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Power of introgression statistics",
  reads: {
    what: "Simulated replicates",
    formats: "ms or mspms output, with and without gene flow",
  },
  samples: [
    {
      question: "A power analysis took 1.7 hours",
      detail: "A pulse of gene flow, simulated here",
      files: [],
    },
  ],
};
