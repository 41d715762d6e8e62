/** An HDF5 file holds either scikit-allel's tables or a 0/1 matrix. */
import { openHdf5, withHdf5 } from "../../../../io/hdf5";
import { openSource, type FileRef } from "../../../../io/source";
import type { Hints, ReadContext, Reader } from "../reader";
import { readAllel } from "./allel";
import { describeAllel, type AllelFile } from "./allel-layout";
import { describeHdf5Matrix, readMatrix, type Hdf5MatrixFile } from "./matrix";

type Hdf5Genotypes = AllelFile | Hdf5MatrixFile;

export function open(ref: FileRef, hints: Hints): Promise<Hdf5Genotypes> {
  return withHdf5(ref, null, (root) => {
    const allel = hints.dataset === undefined ? describeAllel(ref, root) : null;
    return allel ?? describeHdf5Matrix(ref, root, hints);
  });
}

export async function createReader(file: Hdf5Genotypes, context: ReadContext): Promise<Reader> {
  const source = openSource(file.ref);
  const root = await context.timer.spanAsync("load HDF5", () => openHdf5(source));
  return {
    read: file.format === "hdf5" ? readAllel(root, file, context) : readMatrix(root, file, context),
    close() {
      root.close();
      source.close();
    },
  };
}
