/** The header of PLINK 2's .pgen, by the PLINK 2 File Format Specification, section 2.2. */
import { readUint32 } from "../../../../io/bytes";
import { atByte, withSource, type ByteSource, type FileRef } from "../../../../io/source";
import { formatCount, plural } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import { PGEN_ENDINGS } from "../companions";
import { readLists } from "../lists";
import { refuseCompressed, type FileInfo, type Hints } from "../reader";

const PREFIX_BYTES = 12;
export const BLOCK_SITES = 2 ** 16;
const PIECE = { bytes: 2 ** 21, sites: 2 ** 14 };

/** By storage mode, where all records are alike: their type, and their bytes of dosage a sample. */
const FIXED_WIDTH: Record<number, [type: number, dosageBytes: number] | undefined> = {
  2: [0, 0],
  3: [0x40, 2],
  4: [0xc0, 4],
};
const VARIABLE_WIDTH = [0x10, 0x11];

export interface PgenFile extends FileInfo {
  format: "pgen";
  mode: number;
  /** The header's twelfth byte, which says how the rest of it is laid out. */
  control: number;
  sites: number;
  /** A power of two, so that no piece lies in two blocks. */
  pieceSites: number;
}

/** The records of one block of sites. */
export interface Block {
  types: Uint8Array;
  /** Where each starts in the file, and then where the last ends. */
  offsets: Float64Array;
}

export function truncated({ name, size }: ByteSource): Error {
  const cause = "the file is truncated: its header promises more. Copy or download it again.";
  return fileError(name, atByte(size), cause);
}

export function open(ref: FileRef, hints: Hints): PgenFile {
  const listed = readLists(ref, PGEN_ENDINGS, hints);
  const fault = (cause: string): Error => fileError(ref.name, "header", cause);
  const prefix = withSource(ref, (source) => {
    refuseCompressed(source);
    if (source.size < PREFIX_BYTES) throw truncated(source);
    return source.read(0, PREFIX_BYTES);
  });
  const [mode, control] = [prefix[2], prefix[11]];
  if (!FIXED_WIDTH[mode] && !(VARIABLE_WIDTH.includes(mode) && (control & 15) < 8)) {
    throw fault(
      "this .pgen has its index in another file, or a newer layout. Rewrite it with plink2 --make-pgen.",
    );
  }
  const [sites, samples] = [readUint32(prefix, 3), readUint32(prefix, 7)];
  if (samples !== listed.samples.length) {
    const found = `${listed.sampleList.name} lists ${formatCount(listed.samples.length)}`;
    throw fault(`it has ${plural(samples, "sample")}, and ${found}.`);
  }
  if (sites > ref.size) throw withSource(ref, truncated);
  const fitting = 2 ** Math.ceil(Math.log2(PIECE.bytes / Math.ceil(samples / 4)));
  const pieceSites = Math.max(1, Math.min(PIECE.sites, fitting));
  const pieces = { pieceSites, pieceCount: Math.ceil(sites / pieceSites), splittable: true };
  return { ...listed, format: "pgen", description: "PLINK 2", mode, control, sites, ...pieces };
}

export function readUint(bytes: Uint8Array, at: number, width: number): number {
  let value = 0;
  while (width-- > 0) value = 256 * value + bytes[at + width];
  return value;
}

export function readBlock(source: ByteSource, file: PgenFile, block: number): Block {
  const { mode, control, sites, samples } = file;
  const count = Math.min(BLOCK_SITES, sites - block * BLOCK_SITES);
  const flagBytes = (length: number): number => (control >> 6 === 3 ? Math.ceil(length / 8) : 0);
  const offsets = new Float64Array(count + 1);
  const fixed = FIXED_WIDTH[mode];
  if (fixed) {
    const bytes = Math.ceil(samples.length / 4) + fixed[1] * samples.length;
    const first = PREFIX_BYTES + flagBytes(sites) + block * BLOCK_SITES * bytes;
    const types = new Uint8Array(count).fill(fixed[0]);
    return { types, offsets: offsets.map((_, site) => first + site * bytes) };
  }

  const typeBytes = (length: number): number => (control & 4 ? length : Math.ceil(length / 2));
  const [lengthBytes, alleleCountBytes] = [(control & 3) + 1, (control >> 4) & 3];
  const wholeBlock =
    typeBytes(BLOCK_SITES) +
    BLOCK_SITES * (lengthBytes + alleleCountBytes) +
    flagBytes(BLOCK_SITES);
  const start = PREFIX_BYTES + 8 * Math.ceil(sites / BLOCK_SITES) + block * wholeBlock;
  const size = typeBytes(count) + count * lengthBytes;
  if (start + size > source.size) throw truncated(source);
  const index = source.read(start, size);
  offsets[0] = readUint(source.read(PREFIX_BYTES + 8 * block, 8), 0, 8);
  for (let site = 0, at = typeBytes(count); site < count; site++, at += lengthBytes) {
    offsets[site + 1] = offsets[site] + readUint(index, at, lengthBytes);
  }
  const typeOf = (_: number, site: number): number =>
    control & 4 ? index[site] : (index[site >> 1] >> (4 * (site & 1))) & 15;
  return { types: new Uint8Array(count).map(typeOf), offsets };
}
