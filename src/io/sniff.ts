import { fileError } from "../report/input-error";
import { startsWith } from "./bytes";
import { contentOf, decodeText, utf16Of } from "./content";
import { withSource, type ByteSource, type FileRef } from "./source";

/** What a file holds, judged by its content and never by its name. */
export type FileKind = "vcf" | "hdf5" | "json" | "text" | "index";

const HDF5_SIGNATURE = [0x89, 0x48, 0x44, 0x46, 0x0d, 0x0a, 0x1a, 0x0a];

const READABLE =
  "whyslow reads VCF (plain or gzipped), scikit-allel HDF5, population maps and Reports";

/** Formats that people may well bring, by their first bytes, and what to do with each. */
const UNREADABLE: [signature: string, advice: string][] = [
  ["BCF\x02", "this is BCF. Convert it with: bcftools view -Oz -o out.vcf.gz FILE"],
  [
    "\x6c\x1b\x01",
    "this is a PLINK .bed file. Convert it with: plink2 --bfile STEM --export vcf bgz",
  ],
  ["\x93NUMPY", `this is a NumPy array; ${READABLE}.`],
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

function kindOf(source: ByteSource): FileKind {
  if (isHdf5(source)) return "hdf5";
  const [head] = contentOf(source);
  if (!head) throw fileError(source.name, null, "the file is empty.");

  const start = String.fromCharCode(...head.subarray(0, 8));
  if (start.startsWith("TBI\x01") || start.startsWith("CSI\x01")) return "index";
  const advice = UNREADABLE.find(([signature]) => start.startsWith(signature))?.[1];
  if (advice) throw fileError(source.name, null, advice);

  const text = utf16Of(head) ? decodeText(head) : new TextDecoder().decode(head);
  if (/^[ "]*(##fileformat=VCF|#CHROM\b)/im.test(text)) return "vcf";
  if (text.includes("\0"))
    throw fileError(source.name, null, `unknown binary format; ${READABLE}.`);
  return text.trimStart().startsWith("{") ? "json" : "text";
}

export interface InputFile {
  ref: FileRef;
  kind: FileKind;
}

export function sniff(ref: FileRef): InputFile {
  return { ref, kind: withSource(ref, kindOf) };
}
