/** PLINK's .bed and packed EIGENSTRAT: a record of fixed size for each site, two bits a sample. */
import { containerOf } from "../../../io/container";
import { atByte, openSource, withSource, type ByteSource, type FileRef } from "../../../io/source";
import { formatCount, plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { batchSites, rowLayout } from "../kernels/rows";
import { describeLists, type Lists } from "./lists";
import type { FileOf, GenotypeFile, ReadContext, Reader } from "./reader";

const BED_HEADER_BYTES = 3;
const PACKED_LEAST_RECORD_BYTES = 48;
const PIECE_BYTES = { least: 2 ** 16, most: 2 ** 21 };

type Records = Pick<
  FileOf<"plink">,
  "offset" | "recordBytes" | "sites" | "pieceSites" | "pieceCount" | "splittable"
>;

function recordsOf(source: ByteSource, offset: number, recordBytes: number, lists: Lists): Records {
  const sites = (source.size - offset) / recordBytes;
  if (!Number.isInteger(sites) || sites < 0) {
    const cause = `it ends in the middle of a site, whose record takes ${plural(recordBytes, "byte")} for the samples in ${lists.sampleList.name}. It is truncated, or that list is another file's.`;
    throw fileError(source.name, atByte(source.size), cause);
  }
  const bytes = Math.min(PIECE_BYTES.most, Math.max(PIECE_BYTES.least, source.size / 32));
  const pieceSites = Math.min(2 ** 16, Math.ceil(bytes / recordBytes));
  const pieceCount = Math.ceil(sites / pieceSites);
  return { offset, recordBytes, sites, pieceSites, pieceCount, splittable: true };
}

export function refuseCompressed(source: ByteSource): void {
  if (containerOf(source) === "plain") return;
  throw fileError(source.name, null, "this format is read in place: unpack it with gunzip first.");
}

export function openPlink(ref: FileRef, lists: Lists): GenotypeFile {
  const listed = describeLists(lists);
  return withSource(ref, (source) => {
    refuseCompressed(source);
    if (source.read(2, 1)[0] !== 1) {
      const cause =
        "this .bed is in the old order, a sample at a time. Rewrite it with plink --make-bed.";
      throw fileError(ref.name, atByte(2), cause);
    }
    const records = recordsOf(
      source,
      BED_HEADER_BYTES,
      Math.ceil(listed.samples.length / 4),
      lists,
    );
    return { format: "plink", ref, description: "PLINK 1", ...listed, ...records };
  });
}

/** The first record is a header: GENO, then the numbers of samples and sites. */
export function openPacked(ref: FileRef, lists: Lists): GenotypeFile {
  const listed = describeLists(lists);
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
        `it has ${plural(samples, "sample")}, and ${lists.sampleList.name} lists ${found}.`,
      );
    }
    const recordBytes = Math.max(PACKED_LEAST_RECORD_BYTES, Math.ceil(samples / 4));
    const records = recordsOf(source, recordBytes, recordBytes, lists);
    if (records.sites !== sites) {
      const found = formatCount(records.sites);
      throw fault(
        `it promises ${plural(sites, "site")} and has ${found}: it is truncated or corrupt.`,
      );
    }
    return { format: "packed", ref, description: "packed EIGENSTRAT", ...listed, ...records };
  });
}

export function twoBitReader(file: FileOf<"plink" | "packed">, context: ReadContext): Reader {
  const { kernels, buffers, timer } = context;
  const { offset, recordBytes, pieceSites } = file;
  const source = openSource(file.ref);
  const samples = file.samples.length;
  const layout = rowLayout(samples, 2);
  const capacity = batchSites(layout.rowBytes);
  const records = buffers.reserve("calls", pieceSites * recordBytes);
  const rows = buffers.reserve("rows", capacity * layout.rowBytes);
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
          kernels.exports.unpackTwoBit(
            from,
            sites,
            recordBytes,
            samples,
            isPlink,
            rows,
            layout.planeBytes,
          ),
        );
        context.onBatch({ layout, rows, sites });
      }
      return {};
    },
    close: source.close,
  };
}
