/** What the workers are asked to read, in the order of the sites. */
import type { DataSet } from "../readers/data-set";
import type { GenotypeFile } from "../readers/table";
import { partsOf } from "./piped";
import type { Step } from "./scanner";

export type Pipes = DataSet["pipes"];

/** EIGENSTRAT text with marks is read in order, since its pieces do not know their first site. */
export function withMarks(file: GenotypeFile, marks: Uint8Array | undefined): GenotypeFile {
  if (!marks) return file;
  if (file.format !== "eigenstrat") return { ...file, marks };
  const pieces = { ...file.pieces, bytes: 0, count: 1 };
  return { ...file, marks, pieces, pieceCount: 1, splittable: false };
}

/** Among several files, one that must be read in order is a single step, so that they overlap. */
export function stepsOf(files: readonly GenotypeFile[]): Step[] {
  return files.flatMap(({ pieceCount, splittable }, file): Step[] =>
    !splittable && files.length > 1
      ? [{ file, from: 0, to: pieceCount }]
      : Array.from({ length: pieceCount }, (_, from) => ({ file, from, to: from + 1 })),
  );
}

/** The same, with a pipe's parts in place of its file's steps. */
export async function* stepsWithPipes(
  files: readonly GenotypeFile[],
  pipes: Pipes,
): AsyncGenerator<Step, undefined> {
  const steps = stepsOf(files);
  for (const [file, content] of pipes.entries()) {
    if (content) for await (const part of partsOf(files[file], content)) yield { file, part };
    else yield* steps.filter((step) => step.file === file);
  }
}
