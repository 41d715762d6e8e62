// Writes public/samples/subjects.h5.gz: a group for each of 1,000 subjects, in the old group format.
// Its heap of names has the size that a million subjects would give it, so look-ups meet the same
// cliff, but the heap is nearly empty and so compresses to nothing.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import h5wasm from "h5wasm";
import { seededRandom } from "./random.mjs";

const HEAP_OF_A_MILLION = 46_137_344;
const LAST_FREE_BLOCK = 1n;

/** The bytes of a file that `write` fills through h5wasm. */
export async function hdf5File(write, libver = ["earliest", "v110"]) {
  const { FS } = await h5wasm.ready;
  const file = new h5wasm.File("/made.h5", "w", { libver });
  write(file);
  file.close();
  const bytes = Buffer.from(FS.readFile("/made.h5"));
  FS.unlink("/made.h5");
  return bytes;
}

/** Moves the root group's heap to the end of an old-format file, and enlarges it as the library would. */
export function withRootHeap(file, heapBytes) {
  const number = (at) => Number(file.readBigUInt64LE(at));
  const [endField, heapField] = [40, 88];
  const heap = number(heapField);
  const [size, firstFree, names] = [heap + 8, heap + 16, heap + 24].map(number);
  const grown = Buffer.concat([file, file.subarray(names, names + size)], file.length + heapBytes);
  const set = (at, value) => grown.writeBigUInt64LE(BigInt(value), at);
  set(file.length + size, firstFree < size ? firstFree : LAST_FREE_BLOCK);
  set(file.length + size + 8, heapBytes - size);
  set(heap + 8, heapBytes);
  set(heap + 16, size);
  set(heap + 24, file.length);
  set(endField, grown.length);
  return grown;
}

export function subjects(count, seed = 1) {
  const random = seededRandom(seed);
  return hdf5File((file) => {
    for (let subject = 0; subject < count; subject++) {
      const shape = [19, 1 + Math.floor(random() * 4)];
      const data = new Float32Array(shape[0] * shape[1]);
      const group = file.create_group(`sub-${String(subject).padStart(7, "0")}`);
      group.create_dataset({ name: "eeg", data, shape });
    }
  });
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  // The library stamps each dataset with the time.
  Date.now = () => 0;
  const file = withRootHeap(await subjects(1000), HEAP_OF_A_MILLION);
  writeFileSync("public/samples/subjects.h5.gz", gzipSync(file, { level: 9 }));
}
