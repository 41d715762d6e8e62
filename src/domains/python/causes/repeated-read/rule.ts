import { formatBytes, formatCount } from "../../../../report/format";
import { count, defineCause } from "../cause";

export const repeatedRead = defineCause(
  "repeated-read",
  {
    reads: count,
    files: count,
    /** Of the largest. */
    bytes: count,
  },
  ({ reads, files, bytes }) => ({
    title:
      files === 1
        ? `reads the same file ${formatCount(reads)} times`
        : `reads the same ${formatCount(files)} files ${formatCount(reads)} times in all`,
    evidence:
      files === 1
        ? `The file has ${formatBytes(bytes)}, and did not change between the reads.`
        : `The files have up to ${formatBytes(bytes)}, and did not change between the reads.`,
    fix: `Read ${files === 1 ? "it" : "each"} once, and keep what it holds.`,
  }),
);
