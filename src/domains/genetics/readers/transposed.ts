/** ADMIXTOOLS' TGENO: packed EIGENSTRAT with a record for each sample. */
import { openSource } from "../../../io/source";
import { fileError } from "../../../report/input-error";
import { TwoBit } from "../kernels/calls";
import type { Listed } from "./lists";
import type { FileInfo, ReadContext, Reader } from "./reader";
import { TwoBitWriter } from "./row-writers";

const HEADER_BYTES = 48;
/** A piece takes a read for each sample, so it is large. */
const PIECE = { bytes: 2 ** 25, sites: 2 ** 16 };
const ALL_MISSING = 0xff;

export interface TransposedFile extends FileInfo {
  format: "transposed";
  recordBytes: number;
  sites: number;
  pieceSites: number;
}

export function describeTransposed(listed: Listed, sites: number): TransposedFile {
  const { ref, samples } = listed;
  const tight = Math.ceil(sites / 4);
  // ADMIXTOOLS pads no record. A writer that follows the packed format pads them to 48 bytes.
  const recordBytes = [tight, Math.max(HEADER_BYTES, tight)].find(
    (bytes) => ref.size === HEADER_BYTES + samples.length * bytes,
  );
  if (recordBytes === undefined) {
    const cause =
      "its size does not fit its numbers of samples and sites: it is truncated or corrupt.";
    throw fileError(ref.name, "header", cause);
  }
  const pieceSites = Math.min(PIECE.sites, 4 * Math.ceil(PIECE.bytes / samples.length));
  const pieces = { pieceSites, pieceCount: Math.ceil(sites / pieceSites), splittable: true };
  const description = "transposed EIGENSTRAT";
  return { ...listed, format: "transposed", description, recordBytes, sites, ...pieces };
}

/** Four samples' records give one byte of each site's record. */
function transpose(
  [a, b, c, d]: Uint8Array[],
  records: Uint8Array,
  at: number,
  stride: number,
): void {
  for (let byte = 0; byte < a.length; byte++) {
    const square = (a[byte] << 24) | (b[byte] << 16) | (c[byte] << 8) | d[byte];
    for (let shift = 6; shift >= 0; shift -= 2, at += stride) {
      const codes = (square >> shift) & 0x03030303;
      records[at] = codes | (codes >> 6) | (codes >> 12) | (codes >> 18);
    }
  }
}

export function createReader(file: TransposedFile, context: ReadContext): Reader {
  const { timer, isWanted } = context;
  const { recordBytes, pieceSites } = file;
  const source = openSource(file.ref);
  const samples = file.samples.length;
  const stride = Math.ceil(samples / 4);
  const shape = { samples, sites: pieceSites, recordBytes: stride };
  const writer = new TwoBitWriter(context, TwoBit.Eigenstrat, shape);

  function gather(first: number, bytes: number): void {
    const { records } = writer;
    const missing = new Uint8Array(bytes).fill(ALL_MISSING);
    const recordOf = (sample: number): Uint8Array =>
      sample < samples && isWanted(sample)
        ? source.read(HEADER_BYTES + sample * recordBytes + first / 4, bytes)
        : missing;
    records.fill(ALL_MISSING);
    for (let at = 0; at < stride; at++) {
      const four = [0, 1, 2, 3].map((index) => recordOf(4 * at + index));
      if (four.some((record) => record !== missing)) transpose(four, records, at, stride);
    }
  }

  return {
    read(piece) {
      const count = Math.min(pieceSites, file.sites - piece * pieceSites);
      timer.span("read and transpose", () => gather(piece * pieceSites, Math.ceil(count / 4)));
      writer.flush(count);
      return {};
    },
    close: source.close,
  };
}
