import type { File as Hdf5File } from "h5wasm";
import { loadHdf5 } from "../../../io/hdf5";
import { openSource, type ByteSource } from "../../../io/source";
import type { DatasetFacts } from "../answer";
import { FILTER } from "../layout/filters";
import { bigInts, withMemory, type Library, type Module } from "./library";

export interface ArrayToWrite {
  path: string;
  shape: readonly number[];
  itemBytes: number;
  /** Without values, only the shape is stored. */
  values?: Uint8Array;
  /** They may be larger than the array. */
  chunks?: readonly number[];
  filter?: { id: number; settings: number[] };
}

interface Options {
  isOldFormat?: boolean;
  /** Adds what is not an array. */
  finish?(file: Hdf5File): void;
}

const CLASS = { integer: 0, string: 3 };
const GZIP = { id: FILTER.gzip, settings: [4] };
/** Compressors that take their own settings back. */
const REWRITABLE = [FILTER.gzip, FILTER.bzip2, FILTER.lzf, FILTER.blosc, FILTER.lz4, FILTER.zstd];

let made = 0;

/** The dataset's own compressor, or else gzip. The library here can write only one filter, so a shuffle is lost. */
export function sameFilter(
  original: Library,
  { path, filters }: Pick<DatasetFacts, "path" | "filters">,
): ArrayToWrite["filter"] {
  if (filters.length === 0) return undefined;
  const id = filters.findLast((each) => REWRITABLE.includes(each));
  const settings = id && original.filterSettings(path, id);
  return id && settings ? { id, settings } : GZIP;
}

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
    maxshape: bigInts(shape.map((size, axis) => Math.max(size, chunks?.[axis] ?? 0))),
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

/** A file that holds these arrays. It exists only in memory. */
export async function scratchFile(
  arrays: readonly ArrayToWrite[],
  { isOldFormat, finish }: Options = {},
): Promise<ByteSource> {
  const h5wasm = await loadHdf5();
  const module = await h5wasm.ready;
  // One whose writing failed may stay open.
  const name = `/scratch-${made++}.h5`;
  const file = new h5wasm.File(name, "w", { libver: [isOldFormat ? "earliest" : "v110", "v110"] });
  try {
    const groups = new Set<string>();
    for (const array of arrays) {
      for (const { index } of array.path.matchAll(/(?<!^)\//g)) {
        const group = array.path.slice(0, index);
        if (groups.size < groups.add(group).size) module.create_group(file.file_id, group, false);
      }
      write(module, file, array);
    }
    finish?.(file);
    file.close();
    const bytes = module.FS.readFile(name);
    return openSource({ name: "the copy in memory", size: bytes.length, bytes });
  } finally {
    module.FS.unlink(name);
  }
}

/** lzf and Blosc refuse a chunk that they cannot shrink, and here that fails the whole write. */
function mayRefuse(filter: ArrayToWrite["filter"]): boolean {
  return filter?.id === FILTER.lzf || filter?.id === FILTER.blosc;
}

/** Makes all the copies of one comparison with `filter`, or else all with gzip. */
export async function withFilter<Copies>(
  filter: ArrayToWrite["filter"],
  make: (filter: ArrayToWrite["filter"]) => Promise<Copies>,
): Promise<Copies> {
  try {
    return await make(filter);
  } catch (error) {
    if (!mayRefuse(filter)) throw error;
    return make(GZIP);
  }
}
