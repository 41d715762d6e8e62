/** Several files, one for each chromosome, count as one data set. */
import { sum } from "../../../analysis/statistics";
import { formatNames, plural } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import type { FileInfo } from "./reader";
import type { GenotypeFile } from "./table";

export interface DataSet extends Pick<FileInfo, "description" | "samples" | "alleleOne"> {
  files: GenotypeFile[];
  /** For each file that comes through a pipe, its content. */
  pipes: (AsyncIterable<Uint8Array> | undefined)[];
  /** For messages. */
  name: string;
  /** Without those of pipes, which are not known ahead. */
  bytes: number;
  hasPositions: boolean;
  /** Whether several workers can read it at once. */
  splittable: boolean;
  /** Whether any file is gzip in one stream, not in blocks. */
  gzipped: boolean;
}

function checkAlike(file: GenotypeFile, first: GenotypeFile): void {
  const fault = (cause: string): Error => fileError(file.ref.name, null, cause);
  if (file.format !== first.format) {
    throw fault(
      `this is ${file.description}, and ${first.ref.name} is ${first.description}. Files of one data set must have one format.`,
    );
  }
  const [own, expected] = [new Set(file.samples), new Set(first.samples)];
  const extra = file.samples.filter((sample) => !expected.has(sample));
  const missing = first.samples.filter((sample) => !own.has(sample));
  if (extra.length + missing.length === 0) return;
  const difference =
    missing.length > 0 ? `lacks ${formatNames(missing, 3)}` : `adds ${formatNames(extra, 3)}`;
  throw fault(
    `files of one data set must have the same samples; beside ${first.ref.name}, this ${difference}.`,
  );
}

function isPlainGzip(file: GenotypeFile): boolean {
  return "pieces" in file && "container" in file.pieces && file.pieces.container === "gzip";
}

export function joinFiles(files: GenotypeFile[], pipes: DataSet["pipes"]): DataSet {
  const [first, ...rest] = files;
  for (const [index, file] of rest.entries()) {
    checkAlike(file, first);
    if (file.ref.name === files[index].ref.name && file.ref.size === files[index].ref.size) {
      throw fileError(file.ref.name, null, "this file is given twice.");
    }
  }
  const more = rest.length > 0;
  return {
    files,
    pipes,
    name: more ? `${first.ref.name} and ${plural(rest.length, "other file")}` : first.ref.name,
    description: more ? `${first.description}, ${plural(files.length, "file")}` : first.description,
    bytes: sum(files.map(({ ref }, index) => (pipes[index] ? 0 : ref.size))),
    samples: first.samples,
    alleleOne: first.alleleOne,
    hasPositions: files.every(({ positions }) => positions !== null),
    splittable: more || first.splittable,
    gzipped: files.some(isPlainGzip),
  };
}
