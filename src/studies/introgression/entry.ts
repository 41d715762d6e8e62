import type { Entry } from "../registry";

export const entry: Entry = {
  title: "Introgression statistics",
  order: 10,
  reads: {
    what: "Genotypes",
    formats: "VCF (plain, gzip or BGZF) or scikit-allel HDF5, with a population map",
  },
  samples: [
    {
      question: "A compiler and a second core changed nothing",
      detail: "Introgression statistics on simulated genotypes",
      files: ["simulated.vcf.bgz", "simulated.populations.txt"],
    },
  ],
};
