import type { File as Hdf5File } from "h5wasm";
import { loadHdf5 } from "../../../io/hdf5";
import { bigInts, withMemory, type Module } from "./library";

export interface ArrayToWrite {
  path: string;
  shape: readonly number[];
  itemBytes: number;
  /** Without values, only the shape is stored. */
  values?: Uint8Array;
  chunks?: readonly number[];
  filter?: { id: number; settings: number[] };
}

const CLASS = { integer: 0, string: 3 };
const NAME = "/scratch.h5";

/** Values are copied bit for bit, so any type of their size will do. */
function write(module: Module, file: Hdf5File, array: ArrayToWrite): void {
  const { path, shape, itemBytes, values, filter } = array;
  const isShapeOnly = !values && shape.length > 0;
  const chunks = isShapeOnly ? shape.map(() => 1) : array.chunks;
  const metadata = {
    type: [1, 2, 4, 8].includes(itemBytes) ? CLASS.integer : CLASS.string,
    size: itemBytes,
    total_size: 0,
    signed: false,
    littleEndian: true,
    vlen: false,
    cset: 0,
    shape: bigInts(isShapeOnly ? shape.map(() => 0) : shape),
    maxshape: bigInts(isShapeOnly ? shape.map((size) => Math.max(1, size)) : shape),
    chunks: chunks ? bigInts(chunks) : null,
    compression: filter?.id ?? 0,
    compression_opts: filter?.settings ?? [],
    track_order: false,
  };
  withMemory(module, values?.length ?? itemBytes, (pointer) => {
    if (values) module.HEAPU8.set(values, pointer);
    module.create_dataset(file.file_id, path, BigInt(pointer), metadata);
  });
  if (isShapeOnly) module.resize_dataset(file.file_id, path, bigInts(shape));
}

/** The bytes of a new-format file that holds these arrays. It exists only in memory. */
export async function scratchFile(arrays: readonly ArrayToWrite[]): Promise<Uint8Array> {
  const h5wasm = await loadHdf5();
  const module = await h5wasm.ready;
  const file = new h5wasm.File(NAME, "w", { libver: "v110" });
  try {
    const groups = new Set<string>();
    for (const array of arrays) {
      for (const { index } of array.path.matchAll(/(?<!^)\//g)) {
        const group = array.path.slice(0, index);
        if (groups.size < groups.add(group).size) module.create_group(file.file_id, group, false);
      }
      write(module, file, array);
    }
  } finally {
    file.close();
  }
  const bytes = module.FS.readFile(NAME);
  module.FS.unlink(NAME);
  return bytes;
}
