import { fileError } from "../report/input-error";
import { startsWith } from "./bytes";
import { contentOf } from "./content";
import { decodeText, isUtf16 } from "./encoding";
import { withSource, type ByteSource, type FileRef } from "./source";

/** What a file holds, judged by its content and never by its name. */
type FileKind = "vcf" | "hdf5" | "json" | "text" | "index" | "binary";

const HDF5_SIGNATURE = [0x89, 0x48, 0x44, 0x46, 0x0d, 0x0a, 0x1a, 0x0a];

/** Formats that people may well bring, by their first bytes, and what to do if no study reads them. */
const UNREADABLE: [signature: string, advice: string][] = [
  ["PK\x03\x04", "this is a zip archive or a spreadsheet. Unpack it, or save the sheet as CSV."],
  ["\xd0\xcf\x11\xe0", "this is an Excel workbook. Save the sheet as CSV."],
  ["{\\rtf", "this is rich text. Save it as plain text."],
  ["BZh91", "this is compressed with bzip2. Unpack it, or compress it with bgzip."],
  ["\xfd7zXZ", "this is compressed with xz. Unpack it, or compress it with bgzip."],
  ["\x28\xb5\x2f\xfd", "this is compressed with zstd. Unpack it, or compress it with bgzip."],
  ["\x1f\x8b", "this was compressed twice. Unpack it once with gunzip."],
  [
    "\x89HDF",
    "this is an HDF5 file that was compressed or copied as text. Unpack it, or copy it again.",
  ],
];

/** A user block may come first, whose size is a power of two from 512 up. */
function isHdf5(source: ByteSource): boolean {
  for (let offset = 0; offset < source.size; offset = Math.max(512, 2 * offset)) {
    if (startsWith(source.read(offset, HDF5_SIGNATURE.length), HDF5_SIGNATURE)) return true;
  }
  return false;
}

export interface InputFile {
  ref: FileRef;
  kind: FileKind;
}

export interface Sniffed extends InputFile {
  /** The first 64 KiB of the content, inflated if it is gzipped, and the same as text. */
  head: Uint8Array;
  text: string;
  /** For a binary file: what to tell the user if no study reads it. */
  advice?: string;
}

export function sniff(ref: FileRef): Sniffed {
  return withSource(ref, (source) => {
    const [head] = contentOf(source);
    if (!head) throw fileError(ref.name, null, "the file is empty.");
    const isBinary = head.includes(0) && !isUtf16(head);
    const text = isBinary ? new TextDecoder().decode(head) : decodeText(head);
    const as = (kind: FileKind, advice?: string): Sniffed => ({ ref, kind, head, text, advice });
    if (isHdf5(source)) return as("hdf5");

    const start = String.fromCharCode(...head.subarray(0, 8));
    if (start.startsWith("TBI\x01") || start.startsWith("CSI\x01")) return as("index");
    const advice = UNREADABLE.find(([signature]) => start.startsWith(signature))?.[1];
    if (advice) return as("binary", advice);
    if (/^[ "]*(##fileformat=VCF|#CHROM\tPOS\tID\tREF)/im.test(text)) return as("vcf");
    if (text.includes("\0"))
      return as("binary", "this is a binary format that whyslow does not read.");
    return as(text.trimStart().startsWith("{") ? "json" : "text");
  });
}
