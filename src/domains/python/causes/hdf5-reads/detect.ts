import { sum } from "../../../../analysis/statistics";
import { bytesOf, chunksFor, costOf } from "../../../hdf5/cost";
import type { Program } from "../../program/program";
import { dottedName } from "../../syntax/query";
import { found, type Found } from "../detector";
import { countOf, readsOf, regionOf, secondsOfCalls, workplaceOf } from "../hdf5/calls";
import { groupedBy } from "../sites";
import { neededSeconds, patternOf, rangesOf } from "./pattern";
import { datasetsIn, rewriteReads } from "./rewrite";
import { hdf5Reads } from "./rule";

export function detectHdf5Reads(program: Program): Found[] {
  const slow = readsOf(program).filter(patternOf);
  return groupedBy(slow, workplaceOf).map((reads) => {
    const [read] = reads;
    const [pattern, ranges] = [patternOf(read)!, rangesOf(read)];
    const { wanted, touched, chunks } = costOf(read, ranges);
    const seconds = secondsOfCalls(program, reads);
    const named = datasetsIn(program, regionOf([read])).find(
      (node) => String(program.valueOf(node)?.shape) === String(read.shape),
    );
    return found(hdf5Reads, {
      at: read.statement,
      line: read.line,
      region: regionOf(reads),
      seconds,
      saving: Math.max(0, seconds - sum(reads.map(neededSeconds))),
      supersedes: [
        "python-loop",
        "memory-order",
        "repeated-work",
        "repeated-read",
        "single-threaded",
      ],
      facts: {
        pattern,
        reads: countOf(reads),
        name: (named && dottedName(named)) ?? undefined,
        shape: read.shape,
        bytes: bytesOf(read),
        chunks: read.chunks,
        isCompressed: read.filters.length > 0,
        cacheBytes: read.cacheBytes,
        selected: read.axes.map(({ count }) => count),
        wanted,
        touched,
        chunksTouched: chunks,
        betterChunks: chunksFor(read, ranges),
      },
      rewrites: () => rewriteReads(program, reads, pattern),
    });
  });
}
