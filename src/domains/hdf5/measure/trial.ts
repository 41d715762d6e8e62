/** A fix tried for real: a slice of the file is rewritten in memory, and both are asked the same. */
import { largest, product } from "../../../analysis/statistics";
import { concatenate } from "../../../io/bytes";
import { openSource, type ByteSource } from "../../../io/source";
import type { DatasetFacts } from "../answer";
import { FILTER } from "../layout/filters";
import { wholeRead, type Call } from "./calls";
import { Library } from "./library";
import { scratchFile, type ArrayToWrite } from "./scratch-file";

/** How to make the copy. `calls` are what is asked of the file as it is. */
export type Rewrite = { calls: Call[] } & (
  | { fix: "new-format"; members: DatasetFacts[] }
  | { fix: "rechunk" | "filter"; dataset: DatasetFacts; region: number[]; chunks: number[] }
  | { fix: "fixed-strings" | "table" | "stack" }
);

export interface TrialCopy {
  copy: Library;
  source: ByteSource;
  calls: Call[];
  agrees: boolean;
  storedShare: number | undefined;
}

/** Level 5, bit shuffle, lz4. The filter fills in the first four itself. */
const BLOSC_LZ4 = { id: FILTER.blosc, settings: [0, 0, 0, 0, 5, 2, 1] };
/** Compressors that take their own settings back. */
const REWRITABLE = [FILTER.gzip, FILTER.bzip2, FILTER.lzf, FILTER.blosc, FILTER.lz4, FILTER.zstd];
const LONGEST_TABLE_BYTES = 2 ** 27;

function resultsOf(library: Library, calls: readonly Call[]): Uint8Array[] {
  const results: Uint8Array[] = [];
  library.perform(calls, (bytes) => results.push(bytes));
  return results;
}

/** The dataset's own compressor. The library here can write only one filter, so a shuffle is lost. */
function sameFilter(original: Library, { path, filters }: DatasetFacts): ArrayToWrite["filter"] {
  if (filters.length === 0) return undefined;
  const id = filters.findLast((each) => REWRITABLE.includes(each));
  return id
    ? { id, settings: original.filterSettings(path, id) }
    : { id: FILTER.gzip, settings: [4] };
}

/** Strings, attributes or small datasets as the rows of one array, padded to the longest. */
function asTable(rows: readonly Uint8Array[]): ArrayToWrite | null {
  const width = largest(rows.map(({ length }) => length)) || 1;
  if (width * rows.length > LONGEST_TABLE_BYTES) return null;
  const values = new Uint8Array(width * rows.length);
  for (const [row, bytes] of rows.entries()) values.set(bytes, row * width);
  return { path: "/table", shape: [rows.length], itemBytes: width, values };
}

function arraysFor(original: Library, rewrite: Rewrite, results: Uint8Array[]): ArrayToWrite[] {
  if (rewrite.fix === "new-format") {
    return rewrite.members.map(({ path, shape }) => ({ path, shape, itemBytes: 1 }));
  }
  if (!("region" in rewrite)) return [asTable(results) ?? []].flat();
  const { dataset, region, chunks, fix } = rewrite;
  const { path, itemBytes } = dataset;
  const box = { start: region.map(() => 0), count: region, step: region.map(() => 1) };
  const [values] = resultsOf(original, [{ op: "read", path, box, filtered: false }]);
  const filter = fix === "filter" ? BLOSC_LZ4 : sameFilter(original, dataset);
  const sides = chunks.map((side, axis) => Math.min(side, region[axis]));
  // An element's size in memory may differ from its stored size.
  const bytesEach = values.length / product(region) || itemBytes;
  return [{ path, shape: region, itemBytes: bytesEach, values, chunks: sides, filter }];
}

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

/** Null if the copy would be too large. */
export async function prepareTrial(original: Library, rewrite: Rewrite): Promise<TrialCopy | null> {
  const before = resultsOf(original, rewrite.calls);
  const arrays = arraysFor(original, rewrite, before);
  if (arrays.length === 0) return null;
  const bytes = await scratchFile(arrays);
  const source = openSource({ name: "the copy in memory", size: bytes.length, bytes });
  const copy = await Library.open(source);
  const [{ path, itemBytes, values }] = arrays;
  const isTable = rewrite.fix !== "new-format" && !("region" in rewrite);
  const calls = isTable ? [wholeRead(path)] : rewrite.calls;
  const after = concatenate(resultsOf(copy, calls));
  const agrees = isTable
    ? before.every((row, index) =>
        areEqual(row, after.subarray(index * itemBytes, index * itemBytes + row.length)),
      )
    : areEqual(concatenate(before), after);
  const storedShare = rewrite.fix === "filter" && values ? bytes.length / values.length : undefined;
  return { copy, source, calls, agrees, storedShare };
}
