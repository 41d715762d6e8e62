import { containerOf } from "../../../io/container";
import { wholeContent } from "../../../io/content";
import { atByte, openSource, withSource, type ByteSource, type FileRef } from "../../../io/source";
import { formatBytes } from "../../../report/format";
import { errorMessage, fileError } from "../../../report/input-error";

/** A file of which several parts can be on their way at once. */
export interface OverlappedSource extends Omit<ByteSource, "read"> {
  /** Whether a read now costs less than it does to hand one over to the background. */
  readonly quick: boolean;
  /** Both may use `spare` for the result. */
  read(offset: number, length: number, spare?: Uint8Array): Uint8Array;
  readLater(offset: number, length: number, spare?: Uint8Array): Promise<Uint8Array>;
}

const MAX_INFLATED_BYTES = 500e6;

/** HDF5 needs random access, so a gzipped file is inflated in memory. */
export function unpacked(file: FileRef): FileRef {
  return withSource(file, (source) => {
    if (containerOf(source) === "plain") return file;
    const bytes = wholeContent(source, MAX_INFLATED_BYTES);
    if (bytes) return { name: file.name, size: bytes.length, bytes };
    const cause = `it inflates to more than ${formatBytes(MAX_INFLATED_BYTES)}. Unpack it with gunzip first.`;
    throw fileError(file.name, null, cause);
  });
}

function unreadable(name: string, offset: number, error: unknown): Error {
  return fileError(name, atByte(offset), `it cannot be read (${errorMessage(error)}).`);
}

/** A read from the system's cache takes microseconds, and one from a disk or a server far longer. */
const SLOW_READ_MS = 0.25;
const CACHED_BYTES_PER_MS = 500e3;
const READS_BETWEEN_PROBES = 64;

function openPath(file: FileRef & { path: string }): OverlappedSource {
  const fs = process.getBuiltinModule("node:fs");
  const plain = openSource(file);
  const descriptor = fs.openSync(file.path, "r");
  let untilProbe = 0;
  return {
    ...plain,
    get quick() {
      return untilProbe <= 0;
    },
    read(offset, length, spare) {
      const bytes = spare?.subarray(0, length) ?? new Uint8Array(length);
      const start = performance.now();
      let got: number;
      try {
        got = fs.readSync(descriptor, bytes, 0, length, offset);
      } catch (error) {
        throw unreadable(file.name, offset, error);
      }
      if (performance.now() - start > SLOW_READ_MS + length / CACHED_BYTES_PER_MS) {
        untilProbe = READS_BETWEEN_PROBES;
      }
      return got === length ? bytes : plain.read(offset, length);
    },
    async readLater(offset, length, spare) {
      untilProbe--;
      const bytes = spare?.subarray(0, length) ?? new Uint8Array(length);
      const got = await new Promise<number>((resolve) =>
        fs.read(descriptor, bytes, 0, length, offset, (_, count) => resolve(count)),
      );
      // The plain source finishes a short read, and says what is wrong with a failed one.
      return got === length ? bytes : plain.read(offset, length);
    },
    close() {
      fs.closeSync(descriptor);
      plain.close();
    },
  };
}

export function openOverlapped(file: FileRef): OverlappedSource {
  if ("path" in file) return openPath(file);
  const source = openSource(file);
  return {
    ...source,
    quick: "bytes" in file,
    async readLater(offset, length) {
      if (!("blob" in file)) return source.read(offset, length);
      try {
        return new Uint8Array(await file.blob.slice(offset, offset + length).arrayBuffer());
      } catch (error) {
        throw unreadable(file.name, offset, error);
      }
    },
  };
}
