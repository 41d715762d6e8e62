import type { Recognise } from "../runner";

/** A gzipped file shows its signature only in the inflated head, perhaps behind a user block. */
function hasSignature(head: Uint8Array): boolean {
  for (let at = 0; at < head.length; at = Math.max(512, 2 * at)) {
    if (String.fromCharCode(...head.subarray(at, at + 8)) === "\x89HDF\r\n\x1a\n") return true;
  }
  return false;
}

export const recognise: Recognise = ({ kind, head }) =>
  kind === "hdf5" || hasSignature(head) ? { role: "HDF5 file", confidence: "likely" } : null;
