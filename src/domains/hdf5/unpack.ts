import { containerOf } from "../../io/container";
import { wholeContent } from "../../io/content";
import { withSource, type FileRef } from "../../io/source";
import { formatBytes } from "../../report/format";
import { fileError } from "../../report/input-error";

const MAX_INFLATED_BYTES = 500e6;

/** HDF5 needs random access, so a gzipped file is inflated in memory. */
export function unpacked(file: FileRef): FileRef {
  return withSource(file, (source) => {
    if (containerOf(source) === "plain") return file;
    const bytes = wholeContent(source, MAX_INFLATED_BYTES);
    if (bytes) return { name: file.name, size: bytes.length, bytes };
    const cause = `it inflates to more than ${formatBytes(MAX_INFLATED_BYTES)}. Unpack it with gunzip first.`;
    throw fileError(file.name, null, cause);
  });
}
