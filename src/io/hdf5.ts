import type { File as Hdf5File } from "h5wasm";
import { errorMessage, fileError, isInputError } from "../report/input-error";
import { offerFilters, type FileSystem } from "./hdf5-filters";
import { checkGlobalHeap } from "./hdf5-heap-check";
import { atByte, openSource, type ByteSource, type FileRef } from "./source";

type H5wasm = typeof import("h5wasm");

let mounted = 0;
/** The library's errors name no place, but it stops soon after reading what is wrong. */
let lastOffset = 0;
let loading: Promise<H5wasm> | undefined;

async function load(): Promise<H5wasm> {
  const h5wasm = await import("h5wasm");
  const library = await h5wasm.ready;
  // Without this, a failed read returns whatever was in memory.
  library.activate_throwing_error_handler();
  await offerFilters(library.FS as unknown as FileSystem, library.get_plugin_search_paths()[0]);
  return h5wasm;
}

/** The library, ready for use and with every filter within reach. */
export function loadHdf5(): Promise<H5wasm> {
  return (loading ??= load());
}

function libraryCause(error: unknown): string {
  // The library's message is a stack whose last entry is the root cause.
  const causes = [...errorMessage(error).matchAll(/in \w+\(\): (.*)/g)].map((match) => match[1]);
  const specific = causes.find((cause) => /truncated file|required filter/.test(cause));
  return specific ?? causes.at(-1) ?? errorMessage(error);
}

/** Runs library calls, and turns their failure into a message about `place` in the file. */
export function readingHdf5<T>(name: string, place: string | null, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (isInputError(error)) throw error;
    const cause = libraryCause(error);
    const near = `near ${atByte(lastOffset)}`;
    // A plugin that fails often cannot say why: it calls a function that the library lacks.
    if (cause === "" || cause === "resolved is not a function") {
      const either = "is corrupt, or needs a codec that whyslow lacks, such as Blosc's zlib";
      throw fileError(name, place, `a chunk ${near} ${either}.`);
    }
    const verdict = cause.includes("required filter")
      ? "it needs a compression filter that whyslow lacks; rewrite it with gzip"
      : "the file is truncated or corrupt";
    throw fileError(name, place, `${verdict} (HDF5: ${cause}), ${near}.`);
  }
}

/** Wraps each of the library's reads. `read` does it, and returns how many bytes it got. */
export type AroundRead = (offset: number, read: () => number) => number;

/** Opens a file read-only. The library pulls only the bytes that it needs through `source`. */
export async function openHdf5(
  source: ByteSource,
  around: AroundRead = (_offset, read) => read(),
): Promise<Hdf5File> {
  const h5wasm = await loadHdf5();
  const library = await h5wasm.ready;
  const name = `source-${mounted++}.h5`;
  const node = (library.FS as unknown as FileSystem).createFile("/", name, {}, true, false);
  Object.defineProperty(node, "usedBytes", { value: source.size });
  node.stream_ops = {
    ...node.stream_ops,
    read(_stream: unknown, heap: Int8Array, at: number, length: number, offset: number): number {
      lastOffset = offset;
      return around(offset, () => {
        const bytes = source.read(offset, length);
        checkGlobalHeap(source, offset, bytes);
        heap.set(bytes, at);
        return bytes.length;
      });
    },
  };
  return readingHdf5(source.name, null, () => new h5wasm.File(`/${name}`, "r"));
}

/** Opens a file for one reading, whose failure is reported as being at `place`. */
export async function withHdf5<T>(
  ref: FileRef,
  place: string | null,
  read: (root: Hdf5File) => T,
): Promise<T> {
  const source = openSource(ref);
  let root: Hdf5File | undefined;
  try {
    const opened = (root = await openHdf5(source));
    return readingHdf5(ref.name, place, () => read(opened));
  } finally {
    root?.close();
    source.close();
  }
}
