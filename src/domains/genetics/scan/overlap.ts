/** Files of one data set may share a contig, but a site in two of them would count twice. */
import { formatCount, quote } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { contigRuns, type Loci } from "../sites/loci";

/** Unrelated files, such as a simulator's replicates, share a few positions by chance. */
const PROBED_SITES = 16;

export interface Located {
  file: string;
  loci: Loci;
}

type Runs = Map<string, Float64Array[]>;

/** By contig, then by file. */
function runsOf(parts: readonly Located[]): Map<string, Runs> {
  const contigs = new Map<string, Runs>();
  for (const { file, loci } of parts) {
    for (const { name, from, to } of contigRuns(loci)) {
      const files: Runs = contigs.get(name) ?? new Map();
      const runs = files.get(file) ?? [];
      runs.push(loci.positions.subarray(from, to));
      contigs.set(name, files.set(file, runs));
    }
  }
  return contigs;
}

function firstPositions(runs: readonly Float64Array[]): Set<number> {
  const starts = runs.slice(0, PROBED_SITES).flatMap((run) => [...run.subarray(0, PROBED_SITES)]);
  return new Set(starts.slice(0, PROBED_SITES));
}

/** Of two files that overlap, one starts inside the other: so look for each one's first sites. */
function checkContig(contig: string, files: Runs): void {
  const probes = new Map(Array.from(files, ([file, runs]) => [file, firstPositions(runs)]));
  const owners = new Map<number, string[]>();
  for (const [file, positions] of probes) {
    for (const position of positions) owners.set(position, [...(owners.get(position) ?? []), file]);
  }
  for (const [file, runs] of files) {
    const found = new Map<string, Set<number>>();
    for (const run of runs) {
      for (const position of run) {
        for (const other of owners.get(position) ?? []) {
          if (other !== file)
            found.set(other, (found.get(other) ?? new Set<number>()).add(position));
        }
      }
    }
    for (const [other, shared] of found) {
      if (shared.size < 0.75 * (probes.get(other)?.size ?? 0)) continue;
      const [first] = shared;
      const cause = `it holds sites that ${file} has too (from ${quote(contig)}, position ${formatCount(first)}), which would count twice. Give one file for each chromosome.`;
      throw fileError(other, null, cause);
    }
  }
}

export function refuseOverlap(parts: readonly Located[]): void {
  for (const [contig, files] of runsOf(parts)) if (files.size > 1) checkContig(contig, files);
}
