import { concatenate } from "../../../../io/bytes";
import { decodeElements, NPY_HEAD_BYTES, readNpyHeader, type NpyHeader } from "../../../../io/npy";
import { openSource, withSource, type FileRef } from "../../../../io/source";
import { fileError } from "../../../../report/input-error";
import { refuseCompressed, type Hints, type ReadContext, type Reader } from "../reader";
import { describeArray, readArrayPiece, type ArrayFile, type Cells } from "./array";

export interface NpyFile extends ArrayFile {
  format: "npy";
  header: NpyHeader;
}

export function open(ref: FileRef, hints: Hints): NpyFile {
  const header = withSource(ref, (source) => {
    refuseCompressed(source);
    return readNpyHeader(ref.name, source.read(0, NPY_HEAD_BYTES), source.size);
  });
  if (header.order === "F" && header.shape[2] > 1) {
    const cause = "an array of three axes must be in C order. Save np.ascontiguousarray of it.";
    throw fileError(ref.name, "header", cause);
  }
  const array = describeArray(ref, header.shape, hints);

  return { format: "npy", description: "0/1 matrix, .npy", header, ...array };
}

export function createReader(file: NpyFile, context: ReadContext): Reader {
  const { header, samples } = file;
  const { dataOffset, itemBytes, dtype } = header;
  const source = openSource(file.ref);
  const width = samples.length * file.slots;
  const byHaplotype = file.sitesFirst === (header.order === "F");
  const bytesAt = (cell: number, count: number): Uint8Array =>
    source.read(dataOffset + cell * itemBytes, count * itemBytes);

  function cells(from: number, to: number): Cells {
    const bytes = byHaplotype
      ? concatenate(
          samples.map((_, haplotype) => bytesAt(haplotype * file.sites + from, to - from)),
        )
      : bytesAt(from * width, (to - from) * width);
    if (dtype === "int8") return new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
    return itemBytes === 1 ? bytes : decodeElements(header, bytes);
  }
  return {
    read: (piece) => readArrayPiece(file, context, { byHaplotype, cells }, piece),
    close: source.close,
  };
}
