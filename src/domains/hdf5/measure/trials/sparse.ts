/** The first lines of a sparse matrix, copied once as they are and once in the other format. */
import type { ByteSource } from "../../../../io/source";
import type { SparseFacts } from "../../answer";
import { majorAxis } from "../../sparse";
import { runOf, wholeRead } from "../calls";
import type { Library } from "../library";
import { sameFilter, scratchFile, withFilter, type ArrayToWrite } from "../scratch-file";
import { resultsOf, type Original, type Pair } from "./pair";

export interface SparseTrial {
  fix: "transpose";
  matrix: SparseFacts;
  /** What is wanted of each stored line. */
  from: number;
  to: number;
}

interface Compressed {
  indptr: Uint32Array;
  indices: Uint32Array;
  data: Uint8Array;
}

const MOST_ENTRIES = 2 ** 21;
const MOST_LINES = 2 ** 21;
const MOST_ACROSS = 2 ** 24;
const CHUNK_ITEMS = 2 ** 14;

/** From integers of four or eight bytes. Those of a slice are far below the cap. */
function integers(bytes: Uint8Array, length: number): Uint32Array {
  const words = new Uint32Array(bytes.buffer);
  if (words.length === length) return words;
  return Uint32Array.from({ length }, (_, at) => (words[2 * at + 1] ? 2 ** 32 - 1 : words[2 * at]));
}

function firstLines(library: Library, matrix: SparseFacts): Compressed | null {
  const read = (name: string, count: number): Uint8Array =>
    library.results([runOf(`${matrix.path}/${name}`, 0, count)])[0];
  const length = Math.min(MOST_LINES, matrix.shape[majorAxis(matrix)]) + 1;
  const all = integers(read("indptr", length), length);
  const indptr = all.slice(0, all.findLastIndex((offset) => offset <= MOST_ENTRIES) + 1);
  const entries = indptr.at(-1) ?? 0;
  const isSound = indptr.every((offset, at) =>
    at === 0 ? offset === 0 : offset >= indptr[at - 1],
  );
  if (entries === 0 || entries > matrix.entries || !isSound) return null;
  return {
    indptr,
    indices: integers(read("indices", entries), entries),
    data: read("data", entries),
  };
}

function transpose({ indptr, indices, data }: Compressed, across: number): Compressed {
  const itemBytes = data.length / indices.length;
  const other = {
    indptr: new Uint32Array(across + 1),
    indices: new Uint32Array(indices.length),
    data: new Uint8Array(data.length),
  };
  for (const index of indices) other.indptr[index + 1]++;
  for (let at = 0; at < across; at++) other.indptr[at + 1] += other.indptr[at];
  const next = other.indptr.slice();
  for (let line = 0; line < indptr.length - 1; line++) {
    for (let at = indptr[line]; at < indptr[line + 1]; at++) {
      const to = next[indices[at]]++;
      other.indices[to] = line;
      for (let byte = 0; byte < itemBytes; byte++)
        other.data[to * itemBytes + byte] = data[at * itemBytes + byte];
    }
  }
  return other;
}

/** The entries in what a side has read, each as text. `place` names those that are wanted. */
function entriesOf(
  [offsets, places, data]: Uint8Array[],
  place: (line: number, index: number) => string | false,
): string {
  const [indptr, indices] = [offsets, places].map(({ buffer }) => new Uint32Array(buffer));
  const itemBytes = data.length / indices.length;
  const entries: string[] = [];
  for (let line = 0, at = 0; line < indptr.length - 1; line++) {
    for (; at < indptr[line + 1] - indptr[0]; at++) {
      const name = place(line, indices[at]);
      if (name) entries.push(`${name} ${data.subarray(at * itemBytes, (at + 1) * itemBytes)}`);
    }
  }
  return entries.toSorted().join();
}

/** Null if the slice is empty, or is no valid matrix. */
export async function sparsePair({ library }: Original, trial: SparseTrial): Promise<Pair | null> {
  const { matrix, from, to } = trial;
  const across = matrix.shape[1 - majorAxis(matrix)];
  const lines = across <= MOST_ACROSS && firstLines(library, matrix);
  if (!lines || lines.indices.some((index) => index >= across)) return null;
  const written = (parts: Compressed, filter: ArrayToWrite["filter"]): Promise<ByteSource> =>
    scratchFile(
      (["indptr", "indices", "data"] as const).map((name) => {
        const values = new Uint8Array(parts[name].buffer);
        const { length } = parts[name === "data" ? "indices" : name];
        const layout = { shape: [length], chunks: [Math.min(length, CHUNK_ITEMS)], filter };
        return { path: `/${name}`, itemBytes: values.length / length, values, ...layout };
      }),
    );
  const other = transpose(lines, across);
  const [start, count] = [other.indptr[from], other.indptr[to] - other.indptr[from]];
  const [asItIs, transposed] = await withFilter(
    sameFilter(library, { ...matrix, path: `${matrix.path}/data` }),
    async (filter) => [await written(lines, filter), await written(other, filter)],
  );
  const control = {
    source: asItIs,
    calls: ["/indptr", "/indices", "/data"].map((path) => wholeRead(path)),
  };
  const fixed = {
    source: transposed,
    calls: [
      runOf("/indptr", from, to - from + 1),
      ...["/indices", "/data"].map((path) => runOf(path, start, count)),
    ],
  };
  const wanted = entriesOf(
    await resultsOf(control),
    (line, index) => index >= from && index < to && `${line} ${index}`,
  );
  const found = entriesOf(await resultsOf(fixed), (line, index) => `${index} ${from + line}`);
  return { control, fixed, agrees: wanted === found };
}
