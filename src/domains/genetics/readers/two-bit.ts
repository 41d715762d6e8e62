/** PLINK's .bed and packed EIGENSTRAT: a record of fixed size for each site, two bits a sample. */
import { atByte, openSource, withSource, type ByteSource, type FileRef } from "../../../io/source";
import { formatCount, plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { batchSites, rowLayout } from "../kernels/rows";
import { EIGENSTRAT_ENDINGS, PLINK_ENDINGS } from "./companions";
import { readLists, type Listed } from "./lists";
import {
  refuseCompressed,
  type FileInfo,
  type Hints,
  type ReadContext,
  type Reader,
} from "./reader";

const BED_HEADER_BYTES = 3;
const PACKED_LEAST_RECORD_BYTES = 48;
const PIECE_BYTES = { least: 2 ** 16, most: 2 ** 21 };

interface Records extends Pick<FileInfo, "pieceCount" | "splittable"> {
  /** Of the first site's record. */
  offset: number;
  recordBytes: number;
  sites: number;
  pieceSites: number;
}

export interface TwoBitFile extends FileInfo, Records {
  format: "plink" | "packed";
}

function recordsOf(
  source: ByteSource,
  offset: number,
  recordBytes: number,
  listed: Listed,
): Records {
  const sites = (source.size - offset) / recordBytes;
  if (!Number.isInteger(sites) || sites < 0) {
    const cause = `it ends in the middle of a site, whose record takes ${plural(recordBytes, "byte")} for the samples in ${listed.sampleList.name}. It is truncated, or that list is another file's.`;
    throw fileError(source.name, atByte(source.size), cause);
  }
  const bytes = Math.min(PIECE_BYTES.most, Math.max(PIECE_BYTES.least, source.size / 32));
  const pieceSites = Math.min(2 ** 16, Math.ceil(bytes / recordBytes));
  const pieceCount = Math.ceil(sites / pieceSites);
  return { offset, recordBytes, sites, pieceSites, pieceCount, splittable: true };
}

function openPlink(ref: FileRef, hints: Hints): TwoBitFile {
  const listed = readLists(ref, PLINK_ENDINGS, hints);
  return withSource(ref, (source) => {
    refuseCompressed(source);
    if (source.read(2, 1)[0] !== 1) {
      const cause =
        "this .bed is in the old order, a sample at a time. Rewrite it with plink --make-bed.";
      throw fileError(ref.name, atByte(2), cause);
    }
    const recordBytes = Math.ceil(listed.samples.length / 4);
    const records = recordsOf(source, BED_HEADER_BYTES, recordBytes, listed);
    return { format: "plink", description: "PLINK 1", ...listed, ...records };
  });
}

/** The first record is a header: GENO, then the numbers of samples and sites. */
function openPacked(ref: FileRef, hints: Hints): TwoBitFile {
  const listed = readLists(ref, EIGENSTRAT_ENDINGS, hints);
  return withSource(ref, (source) => {
    refuseCompressed(source);
    const header = String.fromCharCode(...source.read(0, PACKED_LEAST_RECORD_BYTES));
    const [kind, ...counts] = header.split(/ +/);
    const [samples, sites] = counts.map(Number);
    const fault = (cause: string): Error => fileError(ref.name, "header", cause);
    if (kind === "TGENO") {
      throw fault("this file is transposed. Rewrite it with convertf, as PACKEDANCESTRYMAP.");
    }
    if (samples !== listed.samples.length) {
      const found = formatCount(listed.samples.length);
      throw fault(
        `it has ${plural(samples, "sample")}, and ${listed.sampleList.name} lists ${found}.`,
      );
    }
    const recordBytes = Math.max(PACKED_LEAST_RECORD_BYTES, Math.ceil(samples / 4));
    const records = recordsOf(source, recordBytes, recordBytes, listed);
    if (records.sites !== sites) {
      const found = formatCount(records.sites);
      throw fault(
        `it promises ${plural(sites, "site")} and has ${found}: it is truncated or corrupt.`,
      );
    }
    return { format: "packed", description: "packed EIGENSTRAT", ...listed, ...records };
  });
}

function createReader(file: TwoBitFile, context: ReadContext): Reader {
  const { kernels, buffers, timer } = context;
  const { offset, recordBytes, pieceSites } = file;
  const source = openSource(file.ref);
  const samples = file.samples.length;
  const layout = rowLayout(samples, 2);
  const capacity = batchSites(layout.rowBytes);
  const records = buffers.reserve("calls", pieceSites * recordBytes);
  const rows = buffers.reserve("rows", capacity * layout.rowBytes);
  const { unpackTwoBit } = kernels.exports;
  const isPlink = file.format === "plink";
  return {
    read(piece) {
      const start = offset + piece * pieceSites * recordBytes;
      const count = Math.min(pieceSites, file.sites - piece * pieceSites);
      timer.span("read", () => kernels.write(records, source.read(start, count * recordBytes)));
      for (let first = 0; first < count; first += capacity) {
        const sites = Math.min(capacity, count - first);
        const from = records + first * recordBytes;
        timer.span("unpack", () =>
          unpackTwoBit(from, sites, recordBytes, samples, isPlink, rows, layout.planeBytes),
        );
        context.onBatch({ layout, rows, sites });
      }
      return {};
    },
    close: source.close,
  };
}

export const plink = { open: openPlink, createReader };
export const packed = { open: openPacked, createReader };
