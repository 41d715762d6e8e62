import { formatBytes } from "../report/format";
import { fileError } from "../report/input-error";
import { concatenate, startsWith } from "./bytes";
import { containerOf } from "./container";
import { GzipStream } from "./gzip";
import { withSource, type ByteSource, type FileRef } from "./source";

const STEP_BYTES = 65_536;

/** A file's content from its start, inflated if need be, a little at a time. */
export function* contentOf(source: ByteSource): Generator<Uint8Array> {
  const gzip = containerOf(source) === "plain" ? null : new GzipStream(source);
  for (let offset = 0; ; offset += STEP_BYTES) {
    const part = gzip ? gzip.read(STEP_BYTES) : source.read(offset, STEP_BYTES);
    if (part.length === 0) return;
    yield part;
  }
}

/** By the byte-order mark, or else by the zero bytes that ASCII characters have in UTF-16. */
export function utf16Of(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  const alternates = (zero: number): boolean =>
    [0, 2, 4].every((at) => bytes[at + zero] === 0 && bytes[at + 1 - zero] > 8);
  if (startsWith(bytes, [0xff, 0xfe]) || alternates(1)) return "utf-16le";
  if (startsWith(bytes, [0xfe, 0xff]) || alternates(0)) return "utf-16be";
  return null;
}

/** Text as editors and spreadsheets save it: UTF-8, UTF-16, or failing those Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder(utf16Of(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/** All of a small text file. `what` names its kind in the message for one that is too large. */
export function readSmallText(file: FileRef, limit: number, what: string): string {
  return withSource(file, (source) => {
    const parts: Uint8Array[] = [];
    let size = 0;
    for (const part of contentOf(source)) {
      parts.push(part);
      size += part.length;
      if (size > limit) {
        throw fileError(
          file.name,
          null,
          `too large for ${what}: the limit is ${formatBytes(limit)}.`,
        );
      }
    }
    return decodeText(concatenate(parts));
  });
}
