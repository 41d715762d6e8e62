/** The same members in a group of each format. The old one has a heap of names as large as the file's. */
import type { File as Hdf5File } from "h5wasm";
import type { ByteSource } from "../../../../io/source";
import type { DatasetFacts } from "../../answer";
import { MetadataFile } from "../../format/file";
import { loadRoot } from "../../format/load";
import { openOverlapped } from "../../format/source";
import type { Call } from "../calls";
import { scratchFile } from "../scratch-file";
import { checked, type Original, type Pair } from "./pair";

export interface HeapTrial {
  fix: "new-format";
  group: string;
  heapBytes: number;
  members: DatasetFacts[];
  calls: Call[];
}

async function rootHeapBytes(source: ByteSource): Promise<number> {
  const { name, size } = source;
  const file = new MetadataFile(openOverlapped({ name, size, bytes: source.read(0, size) }));
  const { store } = await loadRoot(file);
  return store.format === "old" ? store.heapBytes : 0;
}

export async function heapPair({ library }: Original, trial: HeapTrial): Promise<Pair> {
  const { group, heapBytes, members } = trial;
  const inRoot = (path: string): string => (group === "/" ? path : path.slice(group.length));
  const arrays = members.map(({ path, shape }) => ({ path: inRoot(path), shape, itemBytes: 1 }));
  const calls = trial.calls.map((call) => ({ ...call, path: inRoot(call.path) }));
  const copy = (finish?: (file: Hdf5File) => void): Promise<ByteSource> =>
    scratchFile(arrays, { isOldFormat: true, finish });

  // The target of a soft link is kept in the heap, so a long one stands in for the other members' names.
  const unpadded = await copy();
  const lacking = heapBytes - (await rootHeapBytes(unpadded));
  const padded =
    lacking > 0
      ? await copy((file) => file.create_soft_link("x".repeat(lacking - 1), "/other names"))
      : unpadded;
  // As in the fix, a link to another file makes the library convert the group.
  const converted = await copy((file) => file.create_external_link("a", "/", "/other names"));
  const expected = library.results(trial.calls);
  return checked({ source: padded, calls }, { source: converted, calls }, expected);
}
