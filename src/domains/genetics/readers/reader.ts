/** What the readers of all formats have in common. table.ts lists them. */
import { checkEndMarker } from "../../../io/bgzf";
import { containerOf } from "../../../io/container";
import {
  cutIntoPieces,
  PieceText,
  type Extent,
  type Pieces,
  type Timer,
} from "../../../io/piece-text";
import { openSource, type ByteSource, type FileRef } from "../../../io/source";
import { quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { Kernels } from "../kernels/load";
import type { Batch } from "../kernels/rows";
import type { Options } from "../params";
import type { PopulationMap } from "../populations/map";
import { firstRepeated } from "../populations/names";
import type { Coverage } from "../sites/coverage";
import type { Loci } from "../sites/loci";
import { noneSetAside, type SetAside } from "../sites/set-aside";
import { noneSkipped, type Skipped } from "../sites/skips";
import type { Companions } from "./companions";

/** What may help to make sense of a file. */
export interface Hints extends Pick<Options, "orientation" | "dataset" | "length"> {
  /** The samples that the population map names. */
  mapped: string[];
  companions: Companions;
  /** Whether it is the only genotype file. */
  alone: boolean;
}

/** What is known of a file before its records are read. Each format adds what its reader needs. */
export interface FileInfo {
  ref: FileRef;
  description: string;
  samples: string[];
  contigLengths?: Map<string, number>;
  /** What allele 1 is: the ALT of a reference, a simulator's derived allele, or our own choice. */
  alleleOne: "alt" | "derived" | "arbitrary";
  /** Where the sites' positions are: in the file, in a .bim or .snp, or nowhere. */
  positions: "own" | FileRef | null;
  /** Those that the file itself gives its samples. */
  populations?: PopulationMap;
  /** The samples that its .fam, .psam or .ind calls male. Only formats with such a list have it. */
  males?: number[];
  /** A `Mark` for each site, once its list of sites has been read, unless all are plainly kept. */
  marks?: Uint8Array;
  /** A piece is what a worker reads in one go. */
  pieceCount: number;
  /** Whether workers can read its pieces in any order. */
  splittable: boolean;
  /** For the user. They go into links, so they name no sample, contig or file. */
  notes?: string[];
}

/** A file that is read as a stream of bytes, perhaps compressed. */
export interface StreamedFile extends FileInfo {
  pieces: Pieces;
}

/** Which records and calls count. */
export interface Rules {
  useFilter: boolean;
  zeroDepthIsMissing: boolean;
  skipSplit: boolean;
}

export interface ReadContext extends Rules {
  kernels: Kernels;
  timer: Timer;
  withLoci: boolean;
  /** By the file's samples. A reader may leave the others' calls missing. */
  isWanted(sample: number): boolean;
  onBatch(batch: Batch): void;
  /** Each row stands for as many invariant positions as `spans` says, which may be none. */
  onInvariant?(batch: Batch, spans: Uint32Array, loci?: Loci): void;
}

export interface Counted {
  skipped: Skipped;
  setAside: SetAside;
}

export function noneCounted(): Counted {
  return { skipped: noneSkipped(), setAside: noneSetAside() };
}

export interface PieceRead extends Partial<Counted> {
  /** From formats that may state their contigs' lengths. */
  coverage?: Coverage;
  /** One for each site that went to `onBatch`, if they were asked for. */
  loci?: Loci;
  /** Lines or records read. Messages number those of later pieces from it. */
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

export type Cut = Pick<StreamedFile, "pieces" | "pieceCount" | "splittable">;

/** A file that must be read `whole` is a single piece of size 0. */
export function cutFile(source: ByteSource, whole = false): Cut {
  const container = containerOf(source);
  const pieces = whole ? { container, bytes: 0, count: 1 } : cutIntoPieces(source.size, container);
  return { pieces, pieceCount: pieces.count, splittable: !whole && container !== "gzip" };
}

export function openPieces({ ref, pieces }: StreamedFile, timer: Timer): [ByteSource, PieceText] {
  const source = openSource(ref);
  if (pieces.container === "bgzf") checkEndMarker(source);
  return [source, new PieceText(source, pieces, timer)];
}

export function refuseCompressed(source: ByteSource): void {
  if (containerOf(source) === "plain") return;
  throw fileError(source.name, null, "this format is read in place: unpack it with gunzip first.");
}

export function refuseRepeated(
  file: string,
  place: string | null,
  names: readonly string[],
  what = "samples",
): void {
  const repeated = firstRepeated(names);
  if (repeated !== undefined)
    throw fileError(file, place, `two ${what} are named ${quote(repeated)}.`);
}

/** Names for samples that have none. */
export function numbered(length: number): string[] {
  return Array.from({ length }, (_, index) => String(index));
}

export const UNENDED_LINE =
  "The last line has no line ending. If the file was cut there, records are missing.";

/** Thrown with the cause alone, since only the coordinator knows the line's number. */
export class LineFault extends Error {}
