import type { NpyHeader } from "../../../io/npy";
import type { Extent, Timer } from "../../../io/piece-text";
import type { Pieces } from "../../../io/pieces";
import type { FileRef } from "../../../io/source";
import type { Buffers } from "../kernels/buffers";
import type { Kernels } from "../kernels/load";
import type { Loci } from "../sites/loci";
import type { PopulationMap } from "../populations/map";
import type { Batch } from "../kernels/rows";
import type { BcfLayout } from "./bcf/header";
import type { CsvLayout } from "./matrix/csv-layout";
import type { MsLayout } from "./ms";

/** Why a record is left out, in the order in which the rules apply. */
export const SKIP_REASONS = ["filtered", "no_alt", "multiallelic", "not_snp", "no_gt"] as const;
export type SkipReason = (typeof SKIP_REASONS)[number];
export type Skipped = Record<SkipReason, number>;

export function skippedFrom(count: (reason: SkipReason, index: number) => number): Skipped {
  const entries = SKIP_REASONS.map((reason, index) => [reason, count(reason, index)]);
  return Object.fromEntries(entries) as Skipped;
}

/** Some consecutive sites of one group in an HDF5 file. */
export interface Hdf5Piece {
  group: string;
  from: number;
  to: number;
}

/** A 0/1 matrix that can be read anywhere. */
export interface MatrixLayout {
  sites: number;
  /** Whether the file's first axis is the sites. */
  sitesFirst: boolean;
  pieceSites: number;
  slots: number;
}

type Layouts =
  | { format: "vcf"; pieces: Pieces }
  | { format: "eigenstrat"; pieces: Pieces }
  | { format: "bcf"; pieces: Pieces; layout: BcfLayout }
  | { format: "geno"; pieces: Pieces; slots: number; diploidLetters: boolean; headerLines: number }
  | { format: "csv"; pieces: Pieces; layout: CsvLayout }
  | { format: "ms"; pieces: Pieces; layout: MsLayout }
  | {
      format: "plink" | "packed";
      offset: number;
      recordBytes: number;
      sites: number;
      pieceSites: number;
    }
  | { format: "npy"; header: NpyHeader; layout: MatrixLayout }
  | { format: "hdf5-matrix"; path: string; layout: MatrixLayout }
  | { format: "hdf5"; pieces: Hdf5Piece[] };

/** What is known of a genotype file before its records are read. */
export type GenotypeFile = {
  ref: FileRef;
  description: string;
  samples: string[];
  contigLengths: Map<string, number>;
  /** What allele 1 is: the ALT of a reference, a simulator's derived allele, or our own choice. */
  alleleOne: "alt" | "derived" | "arbitrary";
  /** Where the sites' positions are: in the file, in a .bim or .snp, or nowhere. */
  positions: "own" | FileRef | null;
  /** Those that the file itself gives its samples. */
  populations?: PopulationMap;
  pieceCount: number;
  /** Whether workers can read its pieces in any order. */
  splittable: boolean;
  /** For the user. They go into links, so they name no sample, contig or file. */
  notes: string[];
} & Layouts;

export type FileOf<Format extends GenotypeFile["format"]> = GenotypeFile & { format: Format };

export function isPlainGzip(file: GenotypeFile): boolean {
  return "pieces" in file && "container" in file.pieces && file.pieces.container === "gzip";
}

/** What a reader works with. */
export interface ReadContext {
  kernels: Kernels;
  buffers: Buffers;
  timer: Timer;
  useFilter: boolean;
  withLoci: boolean;
  onBatch(batch: Batch): void;
}

export interface PieceRead {
  skipped?: Skipped;
  /** One for each site that was handed on, if they were asked for. */
  loci?: Loci;
  /** Lines or records read, which the numbers of later pieces' ones build on. */
  lines?: number;
  extent?: Extent | null;
  /** Of BCF's inflated bytes: those before the piece's first record, its own, and those read beyond. */
  seam?: { skipped: number; size: number; overrun: number };
  /** Of ms output. The piece's contigs are its replicates, numbered from 0. */
  replicates?: number;
  /** What is wrong with the line after those, where the reading stopped. */
  fault?: string;
  note?: string;
}

export interface Reader {
  read(piece: number): Promise<PieceRead> | PieceRead;
  close(): void;
}

export const UNENDED_LINE =
  "The last line has no line ending. If the file was cut there, records are missing.";

/** Thrown with the cause alone, since only the coordinator knows the line's number. */
export class LineFault extends Error {}
