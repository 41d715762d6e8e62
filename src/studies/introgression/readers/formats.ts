/** Chooses the reader for a file. The HDF5 library is large, so it loads only when needed. */
import type { Timer } from "../../../io/piece-text";
import type { InputFile } from "../../../io/sniff";
import type { Kernels } from "../kernels";
import type { GenotypeFile, OnBatch, Reader, ReadOptions } from "./reader";
import { vcfReader } from "./vcf";
import { openVcf } from "./vcf-header";

export async function openGenotypes({ ref, kind }: InputFile): Promise<GenotypeFile> {
  return kind === "vcf" ? openVcf(ref) : (await import("./hdf5-layout")).openGenotypeHdf5(ref);
}

export async function createReader(
  file: GenotypeFile,
  kernels: Kernels,
  options: ReadOptions,
  timer: Timer,
  onBatch: OnBatch,
): Promise<Reader> {
  if (file.format === "vcf") return vcfReader(file, kernels, options, timer, onBatch);
  return (await import("./hdf5")).hdf5Reader(file, kernels, options, timer, onBatch);
}
