import type { FileRef } from "../../../io/source";
import type { GenotypeFile } from "../readers/reader";

/** What one worker is asked to read: a file's list of sites, or its pieces `from` up to `to`. */
export type Step = { file: number } & ({ list: FileRef } | { from: number; to: number });

/** Among several files, one that must be read in order is a single step, so that they overlap. */
export function stepsOf(files: readonly GenotypeFile[]): Step[] {
  return files.flatMap(({ positions, pieceCount, splittable }, file): Step[] => {
    const whole = !splittable && files.length > 1;
    const pieces = whole
      ? [{ file, from: 0, to: pieceCount }]
      : Array.from({ length: pieceCount }, (_, from) => ({ file, from, to: from + 1 }));
    return positions && positions !== "own" ? [{ file, list: positions }, ...pieces] : pieces;
  });
}
