/** A VCF or BCF that arrives through a pipe goes to the workers in parts, each like a small file. */
import { concatenate } from "../../../io/bytes";
import { FIXED_BYTES, placeOf, recordBytes } from "../readers/bcf/record";
import type { GenotypeFile } from "../readers/table";
import { lastSeam } from "../readers/vcf/seams";
import { MOST_RECORDS_OF_A_SITE } from "../sites/split";

const PART_BYTES = 2 ** 20;
/** Longer than any record may be, so the worker that gets such a part names the fault. */
const MOST_HELD_BYTES = 2 ** 28;

export interface Part {
  bytes: Uint8Array;
  isFirst: boolean;
}

/** The start of the last run of whole records that share a position. */
function lastBcfSeam(bytes: Uint8Array, first: number): number {
  let [seam, run] = [first, 0];
  for (let at = first; at + FIXED_BYTES < bytes.length; at += recordBytes(bytes, at)) {
    const goesOn = placeOf(bytes, at) === placeOf(bytes, seam) && run++ < MOST_RECORDS_OF_A_SITE;
    if (!goesOn) [seam, run] = [at, 1];
  }
  return seam <= bytes.length ? seam : 0;
}

/**
 * Copies into a few shared buffers in turn, so that the worker gets no copies of its own to collect.
 * One worker reads a pipe, in order, and has at most two parts at a time.
 */
function sharer(): (bytes: Uint8Array) => Uint8Array {
  const buffers = [0, 1, 2].map(() => new SharedArrayBuffer(2 * PART_BYTES));
  let turn = 0;
  return (bytes) => {
    if (bytes.length > 2 * PART_BYTES) return bytes;
    const shared = new Uint8Array(buffers[turn++ % buffers.length], 0, bytes.length);
    shared.set(bytes);
    return shared;
  };
}

export async function* partsOf(
  file: GenotypeFile,
  content: AsyncIterable<Uint8Array>,
): AsyncGenerator<Part> {
  const share = sharer();
  let held: Uint8Array[] = [];
  let [size, wanted, isFirst] = [0, PART_BYTES, true];
  for await (const more of content) {
    held.push(more);
    size += more.length;
    if (size < wanted) continue;
    const bytes = concatenate(held);
    const seam =
      file.format === "bcf" ? lastBcfSeam(bytes, isFirst ? file.headerBytes : 0) : lastSeam(bytes);
    const cut = seam || (size > MOST_HELD_BYTES ? size : 0);
    held = [bytes.slice(cut)];
    size -= cut;
    wanted = Math.min(MOST_HELD_BYTES + 1, Math.max(PART_BYTES, 2 * size));
    if (cut === 0) continue;
    yield { bytes: share(bytes.subarray(0, cut)), isFirst };
    isFirst = false;
  }
  if (size > 0) yield { bytes: concatenate(held), isFirst };
}

export function partAsFile(file: GenotypeFile, { bytes, isFirst }: Part): GenotypeFile {
  if (file.format !== "vcf" && file.format !== "bcf") throw new Error("This cannot be piped.");
  const ref = { name: file.ref.name, size: bytes.length, bytes };
  const pieces = { container: "plain", count: 1, bytes: bytes.length } as const;
  const part = { ...file, ref, pieces, pieceCount: 1 };
  return part.format === "bcf" && !isFirst ? { ...part, headerBytes: 0 } : part;
}
