/** Chooses the reader for a file. Each loads only when it is needed. */
import { sniff } from "../../../io/sniff";
import type { FileRef } from "../../../io/source";
import { fileError } from "../../../report/input-error";
import type { Params } from "../../../studies/introgression/params";
import type { Unanswered } from "./missing-input";
import { COMPANION_ENDINGS, companionFor, hasEnding, stemOf, type Companions } from "./companions";
import { formatOf, type Companion, type Format } from "../detect";
import type { GenotypeFile, ReadContext, Reader } from "./reader";
import { vcfReader } from "./vcf/reader";
import { openVcf } from "./vcf/header";

/** What may help to make sense of a file. */
export interface Hints extends Pick<Params, "orientation" | "dataset" | "length"> {
  /** The samples that the map names. */
  mapped: string[];
  companions: Companions;
  /** Whether it is the only genotype file. */
  alone: boolean;
}

async function openWithCompanions(
  ref: FileRef,
  format: Format,
  endings: Record<Companion, string>,
  { companions, alone }: Hints,
): Promise<GenotypeFile | Unanswered> {
  const find = (role: Companion, shared: boolean): FileRef | undefined =>
    companionFor(
      ref,
      companions[role].filter((each) => hasEnding(each, endings[role])),
      shared,
    );
  const [siteList, sampleList] = [find("site list", alone), find("sample list", true)];
  if (!siteList || !sampleList) {
    const missing = [
      !siteList && `${stemOf(ref.name)}.${endings["site list"]}, which lists its sites`,
      !sampleList && `${stemOf(ref.name)}.${endings["sample list"]}, which lists its samples`,
    ];
    const message = `${ref.name}: it cannot be read without ${missing.filter(Boolean).join(", and ")}.`;
    return { message, detail: { asks: "files" } };
  }
  const lists = { siteList, sampleList };
  if (format === "eigenstrat") return (await import("./eigenstrat")).openEigenstrat(ref, lists);
  const { openPlink, openPacked } = await import("./two-bit");
  return (format === "plink" ? openPlink : openPacked)(ref, lists);
}

export async function openGenotypes(
  ref: FileRef,
  hints: Hints,
): Promise<GenotypeFile | Unanswered> {
  const format = formatOf(sniff(ref));
  const endings = format && COMPANION_ENDINGS[format];
  if (endings) return openWithCompanions(ref, format, endings, hints);
  switch (format) {
    case "vcf":
      return openVcf(ref);
    case "bcf":
      return (await import("./bcf/header")).openBcf(ref);
    case "geno":
      return (await import("./geno")).openGeno(ref);
    case "ms":
      return (await import("./ms")).openMs(ref, hints);
    case "csv":
      return (await import("./matrix/csv-layout")).openCsv(ref, hints);
    case "npy":
      return (await import("./matrix/npy")).openNpy(ref, hints);
    case "hdf5":
      return (await import("./allel/layout")).openGenotypeHdf5(ref, hints);
    default:
      throw fileError(ref.name, null, "this is not a genotype file.");
  }
}

export async function createReader(file: GenotypeFile, context: ReadContext): Promise<Reader> {
  switch (file.format) {
    case "vcf":
      return vcfReader(file, context);
    case "bcf":
      return (await import("./bcf/reader")).bcfReader(file, context);
    case "plink":
    case "packed":
      return (await import("./two-bit")).twoBitReader(file, context);
    case "eigenstrat":
      return (await import("./eigenstrat")).eigenstratReader(file, context);
    case "geno":
      return (await import("./geno")).genoReader(file, context);
    case "ms":
      return (await import("./ms")).msReader(file, context);
    case "csv":
      return (await import("./matrix/csv")).csvReader(file, context);
    case "npy":
      return (await import("./matrix/npy")).npyReader(file, context);
    case "hdf5-matrix":
      return (await import("./matrix/hdf5")).hdf5MatrixReader(file, context);
    case "hdf5":
      return (await import("./allel/reader")).hdf5Reader(file, context);
  }
}
