import { readUint16, startsWith } from "./bytes";
import type { ByteSource } from "./source";

/** How a file's content is wrapped. Only the first two can be read from the middle. */
export type Container = "plain" | "bgzf" | "gzip";

export const BGZF_HEADER_BYTES = 18;

export const GZIP = [0x1f, 0x8b];
const GZIP_WITH_EXTRA_FIELD = [...GZIP, 8, 4];
const BGZF_EXTRA_FIELD = [6, 0, 0x42, 0x43, 2, 0];

/** The size of the BGZF block at `at`, or null if none starts there. */
export function bgzfBlockSize(bytes: Uint8Array, at: number): number | null {
  const isBlock =
    bytes[at] === GZIP[0] &&
    at + BGZF_HEADER_BYTES <= bytes.length &&
    startsWith(bytes, GZIP_WITH_EXTRA_FIELD, at) &&
    startsWith(bytes, BGZF_EXTRA_FIELD, at + 10);
  return isBlock ? readUint16(bytes, at + 16) + 1 : null;
}

export function containerOf(source: ByteSource): Container {
  const head = source.read(0, BGZF_HEADER_BYTES);
  if (bgzfBlockSize(head, 0) !== null) return "bgzf";
  return startsWith(head, GZIP) ? "gzip" : "plain";
}
