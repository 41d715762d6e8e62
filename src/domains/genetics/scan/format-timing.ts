/**
 * Times the reader of a binary format on blank sites with the user's samples. Unlike a parser's, its
 * time does not depend on the genotypes, so that predicts what converting the file would save.
 */
import { Tracer } from "../../../engine/tracer";
import type { FileRef } from "../../../io/source";
import { readSiteList } from "../readers/site-list";
import type { GenotypeFile } from "../readers/table";
import { Scanner, type ScanPlan } from "./scanner";

export type QuickerFormat = "plink" | "packed" | "npy";

const QUICKER: Record<GenotypeFile["format"], QuickerFormat | null> = {
  vcf: "plink",
  bcf: "plink",
  geno: "plink",
  hdf5: "plink",
  plink: null,
  pgen: null,
  transposed: null,
  eigenstrat: "packed",
  packed: null,
  csv: "npy",
  ms: "npy",
  "hdf5-matrix": "npy",
  npy: "npy",
};

const MOST = { sites: 2 ** 14, bytes: 2 ** 21 };
const ROUNDS = 5;
const TWO_LISTED_SITES = "chr1\trs1234567\t0\t12345678\tA\tG\nchr1\trs1234568\t0\t12345679\tA\tG\n";

/** Null for the formats that are the quickest of their kind. */
export function quickerFormat(file: GenotypeFile): QuickerFormat | null {
  return file.format === "npy" && file.header.itemBytes === 1 ? null : QUICKER[file.format];
}

function inMemory(name: string, bytes: Uint8Array): FileRef {
  return { name, size: bytes.length, bytes };
}

function blankFile(like: GenotypeFile, format: QuickerFormat): GenotypeFile {
  const slots = like.format === "npy" || like.format === "hdf5-matrix" ? like.slots : 1;
  const { length } = like.samples;
  const recordBytes = format === "npy" ? length * slots : Math.ceil(length / 4);
  const sites = Math.min(MOST.sites, Math.ceil(MOST.bytes / recordBytes));
  const ref = inMemory("blank", new Uint8Array(sites * recordBytes));
  if (format !== "npy") {
    const positions = inMemory(
      "blank.bim",
      new TextEncoder().encode(TWO_LISTED_SITES.repeat(sites / 2)),
    );
    return { ...like, format, ref, positions, offset: 0, recordBytes, sites, pieceSites: sites };
  }
  const elements = { dtype: "int8", itemBytes: 1, littleEndian: true, order: "C" } as const;
  const header = { ...elements, shape: [sites, length, slots], dataOffset: 0, dataBytes: ref.size };
  const layout = { sites, sitesFirst: true, pieceSites: sites, slots };
  return { ...like, format, ref, positions: null, header, ...layout };
}

export async function secondsPerSite(plan: ScanPlan, format: QuickerFormat): Promise<number> {
  const file = blankFile({ ...plan.files[0], marks: undefined }, format);
  // A tracer of its own keeps these spans out of the flame graph.
  const scanner = new Scanner({ ...plan, files: [file], maxPairs: 0 }, new Tracer(0));
  const listRules = { ...plan.rules, withLoci: plan.withLoci, findSexLinked: false };
  let least = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const start = performance.now();
    if (file.positions && file.positions !== "own") readSiteList(file.positions, listRules);
    const [{ kept }] = await scanner.scanPieces({ file: 0, from: 0, to: 1 });
    least = Math.min(least, (performance.now() - start) / 1000 / kept);
  }
  return least;
}
