import type { Extent } from "../../../io/piece-text";
import type { Pieces } from "../../../io/pieces";
import type { FileRef } from "../../../io/source";
import type { Batch } from "../rows";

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

/** What is known of a genotype file before its records are read. */
export type GenotypeFile = {
  ref: FileRef;
  description: string;
  samples: string[];
  contigLengths: Map<string, number>;
  /** False for a bare 0/1 matrix, whose 1 can only mean the derived allele. */
  hasReference: boolean;
  pieceCount: number;
  /** Whether workers can read its pieces in any order. */
  splittable: boolean;
  /** For the user. They go into links, so they name no sample, contig or file. */
  notes: string[];
} & ({ format: "vcf"; pieces: Pieces } | { format: "hdf5"; pieces: Hdf5Piece[] });

export interface ReadOptions {
  useFilter: boolean;
  withLoci: boolean;
}

export interface PieceRead {
  skipped: Skipped;
  /** Lines of text read, which the numbers of later pieces' lines build on. */
  lines: number;
  extent: Extent | null;
  /** What is wrong with the line after those, where the reading stopped. */
  fault?: string;
  note?: string;
}

export interface Reader {
  read(piece: number): Promise<PieceRead>;
  close(): void;
}

export type OnBatch = (batch: Batch) => void;
