import type { QuickerFormat } from "../answer";
import type { GenotypeFile } from "../readers/reader";

/** Null for the formats that are the quickest of their kind. */
export function quickerFormat(file: GenotypeFile): QuickerFormat | null {
  switch (file.format) {
    case "vcf":
    case "bcf":
    case "geno":
    case "hdf5":
      return "plink";
    case "eigenstrat":
      return "packed";
    case "csv":
    case "ms":
    case "hdf5-matrix":
      return "npy";
    case "npy":
      return file.header.itemBytes > 1 ? "npy" : null;
    default:
      return null;
  }
}
