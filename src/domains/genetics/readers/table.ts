/** The reader of each format, which loads only when it is needed. */
import { sniff } from "../../../io/sniff";
import type { FileRef } from "../../../io/source";
import { fileError } from "../../../report/input-error";
import { formatOf } from "../detect";
import type { Hints, ReadContext, Reader } from "./reader";

interface Files {
  vcf: import("./vcf/header").VcfFile;
  bcf: import("./bcf/header").BcfFile;
  plink: import("./two-bit").TwoBitFile;
  pgen: import("./pgen/header").PgenFile;
  transposed: import("./transposed").TransposedFile;
  packed: import("./two-bit").TwoBitFile;
  eigenstrat: import("./eigenstrat").EigenstratFile;
  geno: import("./geno").GenoFile;
  ms: import("./ms").MsFile;
  csv: import("./matrix/csv-layout").CsvFile;
  npy: import("./matrix/npy").NpyFile;
  hdf5: import("./hdf5/allel-layout").AllelFile;
  "hdf5-matrix": import("./hdf5/matrix").Hdf5MatrixFile;
}

export type GenotypeFile = Files[keyof Files];

interface ReaderModule<File> {
  /** Reads the header. Throws a `MissingInputError` where only the user can say how to go on. */
  open: (ref: FileRef, hints: Hints) => GenotypeFile | Promise<GenotypeFile>;
  createReader: (file: File, context: ReadContext) => Reader | Promise<Reader>;
}

const READERS: { [Format in keyof Files]: () => Promise<ReaderModule<Files[Format]>> } = {
  vcf: () => import("./vcf/reader"),
  bcf: () => import("./bcf/reader"),
  plink: async () => (await import("./two-bit")).plink,
  pgen: () => import("./pgen/reader"),
  transposed: async () => ({
    open: (await import("./two-bit")).packed.open,
    createReader: (await import("./transposed")).createReader,
  }),
  packed: async () => (await import("./two-bit")).packed,
  eigenstrat: () => import("./eigenstrat"),
  geno: () => import("./geno"),
  ms: () => import("./ms"),
  csv: () => import("./matrix/csv"),
  npy: () => import("./matrix/npy"),
  hdf5: () => import("./hdf5/reader"),
  "hdf5-matrix": () => import("./hdf5/reader"),
};

export async function openGenotypes(ref: FileRef, hints: Hints): Promise<GenotypeFile> {
  const format = formatOf(sniff(ref));
  if (!format) throw fileError(ref.name, null, "this is not a genotype file.");
  return (await READERS[format]()).open(ref, hints);
}

export async function createReader<Format extends keyof Files>(
  file: Files[Format] & { format: Format },
  context: ReadContext,
): Promise<Reader> {
  return (await READERS[file.format]()).createReader(file, context);
}
