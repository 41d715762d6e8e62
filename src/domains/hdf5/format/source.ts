import { atByte, openSource, withSource, type ByteSource, type FileRef } from "../../../io/source";
import { errorMessage, fileError } from "../../../report/input-error";

/** A file of which several parts can be on their way at once. */
export interface OverlappedSource extends Omit<ByteSource, "read"> {
  /** Whether a read now costs less than it does to hand one over to the background. */
  readonly quick: boolean;
  /** Both may use `spare` for the result. */
  read(offset: number, length: number, spare?: Uint8Array): Uint8Array;
  readLater(offset: number, length: number, spare?: Uint8Array): Promise<Uint8Array>;
}

function unreadable(name: string, offset: number, error: unknown): Error {
  return fileError(name, atByte(offset), `it cannot be read (${errorMessage(error)}).`);
}

/** A read from the system's cache takes microseconds, and one from a disk or a server far longer. */
const SLOW_READ_MS = 0.25;
const CACHED_BYTES_PER_MS = 500e3;
/** A probe is a read that holds up all others, so the slower storage has proved, the rarer it is. */
const MAX_READS_BETWEEN_PROBES = 2048;

const SAMPLED_READS = 5;

/** Judged at random places, since those that an earlier run read may be in the system's cache. */
export function isSlowToRead(file: FileRef): boolean {
  return withSource(file, (source) => {
    const times = Array.from({ length: file.size > 0 ? SAMPLED_READS : 0 }, () => {
      const start = performance.now();
      source.read(Math.floor(Math.random() * file.size), 1);
      return performance.now() - start;
    });
    return times.filter((time) => time > SLOW_READ_MS).length > SAMPLED_READS / 2;
  });
}

function openPath(file: FileRef & { path: string }): OverlappedSource {
  const fs = process.getBuiltinModule("node:fs");
  const plain = openSource(file);
  const descriptor = fs.openSync(file.path, "r");
  let untilProbe = 0;
  let slowInARow = 0;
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
      const isSlow = performance.now() - start > SLOW_READ_MS + length / CACHED_BYTES_PER_MS;
      slowInARow = isSlow ? slowInARow + 1 : 0;
      // One slow read may only mean that another program had the core.
      if (slowInARow > 1) untilProbe = Math.min(16 * 2 ** slowInARow, MAX_READS_BETWEEN_PROBES);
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
