import type { Listing } from "../listing";

export const listing: Listing = {
  title: "Introgression statistics",
  reads: {
    what: "Genotypes",
    formats: "VCF, BCF, PLINK, EIGENSTRAT, ms, .geno, HDF5 or a 0/1 matrix, with a population map",
  },
  samples: [
    {
      question: "A compiler and a second core changed nothing",
      detail: "Introgression statistics on simulated genotypes",
      isCase: true,
      files: ["simulated.vcf.bgz", "simulated.populations.txt"],
    },
  ],
};
