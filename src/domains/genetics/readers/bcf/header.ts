/** BCF 2 (VCF specification 4.3, section 6): a VCF header, whose names the records cite by number. */
import { concatenate, readUint32 } from "../../../../io/bytes";
import { contentOf } from "../../../../io/content";
import { decodeText } from "../../../../io/encoding";
import { withSource, type ByteSource, type FileRef } from "../../../../io/source";
import { formatBytes } from "../../../../report/format";
import { fileError } from "../../../../report/input-error";
import { cutFile, type StreamedFile } from "../reader";
import { MAX_HEADER_BYTES, readHeader } from "../vcf/header";

export interface BcfFile extends StreamedFile {
  format: "bcf";
  headerBytes: number;
  contigs: string[];
  /** The numbers of the FORMAT fields GT and DP, or −1. */
  genotypeKey: number;
  depthKey: number;
}

/** The signature, the version, and the length of the text. */
const PREFIX_BYTES = 9;

function readHeaderBytes(source: ByteSource): Uint8Array {
  const parts: Uint8Array[] = [];
  let size = 0;
  for (const part of contentOf(source)) {
    parts.push(part);
    size += part.length;
    const length = PREFIX_BYTES + readUint32(parts[0], 5);
    if (size >= length) return concatenate(parts).subarray(0, length);
    if (length > MAX_HEADER_BYTES) {
      const cause = `it is longer than ${formatBytes(MAX_HEADER_BYTES)}, the limit.`;
      throw fileError(source.name, "header", cause);
    }
  }
  throw fileError(source.name, "header", "the file is truncated. Copy or download it again.");
}

/** Names are numbered as they first appear, unless a line gives its own IDX. */
function dictionaryOf(
  lines: readonly string[],
  kinds: RegExp,
  first: string[],
): Map<string, number> {
  const numbers = new Map(first.map((name, index) => [name, index]));
  for (const line of lines.filter((each) => kinds.test(each))) {
    const name = /[<,]\s*ID=([^,>]+)/.exec(line)?.[1];
    const stated = /,IDX=(\d+)>\s*$/.exec(line)?.[1];
    if (name && !numbers.has(name)) numbers.set(name, Number(stated ?? numbers.size));
  }
  return numbers;
}

export function open(ref: FileRef): BcfFile {
  return withSource(ref, (source) => {
    const cut = cutFile(source);
    if (cut.pieces.container === "gzip") {
      const cause = "this BCF was compressed with plain gzip. Unpack it with gunzip.";
      throw fileError(ref.name, null, cause);
    }
    const header = readHeaderBytes(source);
    const lines = decodeText(header.subarray(PREFIX_BYTES)).replaceAll("\0", "").split("\n");
    const contigs: string[] = [];
    for (const [name, index] of dictionaryOf(lines, /^##contig=/, [])) contigs[index] = name;
    const keys = dictionaryOf(lines, /^##(FILTER|INFO|FORMAT)=/, ["PASS"]);
    const [genotypeKey, depthKey] = ["GT", "DP"].map((name) => keys.get(name) ?? -1);

    const own = { headerBytes: header.length, contigs, genotypeKey, depthKey };
    return {
      format: "bcf",
      ref,
      description: "BCF",
      ...cut,
      ...own,
      ...readHeader(ref.name, lines),
    };
  });
}
