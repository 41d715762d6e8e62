/** PLINK's .bed and packed EIGENSTRAT: a record of fixed size for each site, two bits a sample. */
import { atByte, openSource, withSource, type FileRef } from "../../../io/source";
import { formatCount, plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { TwoBit } from "../kernels/calls";
import { EIGENSTRAT_ENDINGS, PLINK_ENDINGS } from "./companions";
import { readLists, type Listed } from "./lists";
import {
  refuseCompressed,
  type FileInfo,
  type Hints,
  type ReadContext,
  type Reader,
} from "./reader";
import { TwoBitWriter } from "./row-writers";
import { describeTransposed, type TransposedFile } from "./transposed";

const BED_HEADER_BYTES = 3;
const PACKED_LEAST_RECORD_BYTES = 48;
const PIECE_BYTES = { least: 2 ** 16, most: 2 ** 21 };

export interface TwoBitFile extends FileInfo {
  format: "plink" | "packed";
  /** Of the first site's record. */
  offset: number;
  recordBytes: number;
  sites: number;
  pieceSites: number;
}

function readStart(ref: FileRef): Uint8Array {
  return withSource(ref, (source) => {
    refuseCompressed(source);
    return source.read(0, PACKED_LEAST_RECORD_BYTES);
  });
}

function withRecords(
  listed: Listed,
  offset: number,
  recordBytes: number,
): Omit<TwoBitFile, "format" | "description"> {
  const { name, size } = listed.ref;
  const sites = (size - offset) / recordBytes;
  if (!Number.isInteger(sites) || sites < 0) {
    const cause = `it ends in the middle of a site, whose record takes ${plural(recordBytes, "byte")} for the samples in ${listed.sampleList.name}. It is truncated, or that list is another file's.`;
    throw fileError(name, atByte(size), cause);
  }
  const bytes = Math.min(PIECE_BYTES.most, Math.max(PIECE_BYTES.least, size / 32));
  const pieceSites = Math.min(2 ** 16, Math.ceil(bytes / recordBytes));
  const pieceCount = Math.ceil(sites / pieceSites);
  return { ...listed, offset, recordBytes, sites, pieceSites, pieceCount, splittable: true };
}

function openPlink(ref: FileRef, hints: Hints): TwoBitFile {
  const listed = readLists(ref, PLINK_ENDINGS, hints);
  if (readStart(ref)[2] !== 1) {
    const cause =
      "this .bed is in the old order, a sample at a time. Rewrite it with plink --make-bed.";
    throw fileError(ref.name, atByte(2), cause);
  }
  const file = withRecords(listed, BED_HEADER_BYTES, Math.ceil(listed.samples.length / 4));
  return { format: "plink", description: "PLINK 1", ...file };
}

/** The first record is a header: GENO or TGENO, then the numbers of samples and sites. */
function openPacked(ref: FileRef, hints: Hints): TwoBitFile | TransposedFile {
  const listed = readLists(ref, EIGENSTRAT_ENDINGS, hints);
  const [kind, ...counts] = String.fromCharCode(...readStart(ref)).split(/ +/);
  const [samples, sites] = counts.map(Number);
  const fault = (cause: string): Error => fileError(ref.name, "header", cause);
  if (samples !== listed.samples.length) {
    const found = `${listed.sampleList.name} lists ${formatCount(listed.samples.length)}`;
    throw fault(`it has ${plural(samples, "sample")}, and ${found}.`);
  }
  if (kind === "TGENO") return describeTransposed(listed, sites);
  const recordBytes = Math.max(PACKED_LEAST_RECORD_BYTES, Math.ceil(samples / 4));
  const file = withRecords(listed, recordBytes, recordBytes);
  if (file.sites !== sites) {
    const found = formatCount(file.sites);
    throw fault(
      `it promises ${plural(sites, "site")} and has ${found}: it is truncated or corrupt.`,
    );
  }
  return { format: "packed", description: "packed EIGENSTRAT", ...file };
}

function createReader(file: TwoBitFile, context: ReadContext): Reader {
  const { offset, recordBytes, pieceSites } = file;
  const source = openSource(file.ref);
  const coding = file.format === "plink" ? TwoBit.Bed : TwoBit.Eigenstrat;
  const shape = { samples: file.samples.length, sites: pieceSites, recordBytes };
  const writer = new TwoBitWriter(context, coding, shape);
  return {
    read(piece) {
      const start = offset + piece * pieceSites * recordBytes;
      const count = Math.min(pieceSites, file.sites - piece * pieceSites);
      context.timer.span("read", () => writer.records.set(source.read(start, count * recordBytes)));
      writer.flush(count);
      return {};
    },
    close: source.close,
  };
}

export const plink = { open: openPlink, createReader };
export const packed = { open: openPacked, createReader };
