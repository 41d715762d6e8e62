import { product } from "../../../analysis/statistics";
import type { DatasetFacts } from "../answer";
import { NOWHERE } from "../format/cursor";
import { type Dataset } from "../format/objects";
import { chunksInGrid, type Storage } from "../format/storage";
import { missingAmong } from "../layout/filters";

/** Without `storage`, every chunk is taken to be stored, and uncompressed. */
export function factsOf(path: string, dataset: Dataset, storage?: Storage): DatasetFacts {
  const { layout, type, filters } = dataset;
  // A dataset without a shape has no elements either.
  const shape = dataset.shape ?? [0];
  const isChunked = layout.kind === "chunked";
  const isEmpty = layout.address === NOWHERE;
  const { chunks, bytes } = storage ?? {
    chunks: isChunked ? (isEmpty ? 0 : chunksInGrid(shape, layout.chunks)) : null,
    bytes: isChunked ? (isEmpty ? 0 : product(shape) * type.bytes) : layout.bytes,
  };
  return {
    path,
    shape,
    dtype: type.dtype,
    itemBytes: type.bytes,
    vlen: type.vlen,
    pointers: type.loadedBytes ? true : undefined,
    layout: layout.kind,
    chunks: isChunked ? layout.chunks : null,
    index: isChunked ? layout.index : undefined,
    filters: filters.map(({ id }) => id),
    missingFilter: missingAmong(filters),
    storedChunks: chunks,
    storedBytes: bytes,
    estimated: storage?.sampled ?? isChunked,
  };
}
