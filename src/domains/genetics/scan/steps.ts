import type { FileRef } from "../../../io/source";
import type { GenotypeFile } from "../readers/table";

/** The pieces `from` up to `to` of one file. */
export type PieceRange = { file: number; from: number; to: number };

/** What one worker is asked to read: some pieces, or a file's list of sites. */
export type Step = PieceRange | { file: number; list: FileRef };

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
