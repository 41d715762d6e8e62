import { formatBytes } from "../report/format";
import { fileError } from "../report/input-error";
import { concatenate } from "./bytes";
import { containerOf } from "./container";
import { decodeText } from "./encoding";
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

/** All of the content, or null if it is longer than `limit`. */
export function wholeContent(source: ByteSource, limit: number): Uint8Array | null {
  const parts: Uint8Array[] = [];
  let size = 0;
  for (const part of contentOf(source)) {
    parts.push(part);
    size += part.length;
    if (size > limit) return null;
  }
  return concatenate(parts);
}

/** All of a small text file. `what` names its kind in the message for one that is too large. */
export function readSmallText(file: FileRef, limit: number, what: string): string {
  const bytes = withSource(file, (source) => wholeContent(source, limit));
  if (bytes) return decodeText(bytes);
  throw fileError(file.name, null, `too large for ${what}: the limit is ${formatBytes(limit)}.`);
}
