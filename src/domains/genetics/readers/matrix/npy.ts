import { concatenate } from "../../../../io/bytes";
import { decodeElements, NPY_HEAD_BYTES, readNpyHeader } from "../../../../io/npy";
import { openSource, withSource, type FileRef } from "../../../../io/source";
import { fileError } from "../../../../report/input-error";
import type { Unanswered } from "../missing-input";
import { readArrayPiece, type Cells } from "./array";
import type { Hints } from "../table";
import { describeArray } from "./axes";
import type { FileOf, GenotypeFile, ReadContext, Reader } from "../reader";
import { refuseCompressed } from "../two-bit";

export function openNpy(ref: FileRef, hints: Hints): GenotypeFile | Unanswered {
  const header = withSource(ref, (source) => {
    refuseCompressed(source);
    return readNpyHeader(ref.name, source.read(0, NPY_HEAD_BYTES), source.size);
  });
  if (header.order === "F" && header.shape[2] > 1) {
    const cause = "an array of three axes must be in C order. Save np.ascontiguousarray of it.";
    throw fileError(ref.name, "header", cause);
  }
  const array = describeArray(ref, header.shape, hints);
  if ("message" in array) return array;
  return { format: "npy", description: "0/1 matrix, .npy", header, ...array };
}

export function npyReader(file: FileOf<"npy">, context: ReadContext): Reader {
  const { header, layout, samples } = file;
  const { dataOffset, itemBytes, dtype } = header;
  const source = openSource(file.ref);
  const width = samples.length * layout.slots;
  const byHaplotype = layout.sitesFirst === (header.order === "F");
  const bytesAt = (cell: number, count: number): Uint8Array =>
    source.read(dataOffset + cell * itemBytes, count * itemBytes);

  function cells(from: number, to: number): Cells {
    const bytes = byHaplotype
      ? concatenate(
          samples.map((_, haplotype) => bytesAt(haplotype * layout.sites + from, to - from)),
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
