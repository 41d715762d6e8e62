import { formatCount } from "../report/format";
import { errorMessage, fileError } from "../report/input-error";

/** A file, in a form that can be sent to a worker. */
export type FileRef = { name: string; size: number } & (
  { path: string } | { blob: Blob } | { bytes: Uint8Array }
);

/** Random access to a file. Reads block, so in a browser it works in workers only. */
export interface ByteSource {
  readonly name: string;
  readonly size: number;
  /** Shorter than `length` only at the end of the file. */
  read(offset: number, length: number): Uint8Array;
  close(): void;
}

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

type Access = Pick<ByteSource, "read" | "close">;

export function atByte(offset: number): string {
  return `byte ${formatCount(offset)}`;
}

function pathAccess(path: string): Access {
  // Not an import, so that the same module loads in a browser.
  const fs = process.getBuiltinModule("node:fs");
  let descriptor: number | undefined;
  return {
    read(offset, length) {
      descriptor ??= fs.openSync(path, "r");
      const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
      let filled = 0;
      for (let got = -1; got !== 0 && filled < length; filled += got) {
        got = fs.readSync(descriptor, bytes, filled, length - filled, offset + filled);
      }
      return bytes.subarray(0, filled);
    },
    close() {
      if (descriptor !== undefined) fs.closeSync(descriptor);
      descriptor = undefined;
    },
  };
}

function access(file: FileRef): Access {
  if ("path" in file) return pathAccess(file.path);
  const read: Access["read"] =
    "blob" in file
      ? (offset, length) =>
          new Uint8Array(
            new FileReaderSync().readAsArrayBuffer(file.blob.slice(offset, offset + length)),
          )
      : (offset, length) => file.bytes.subarray(offset, offset + length);
  return { read, close() {} };
}

export function openSource(file: FileRef): ByteSource {
  const { name, size } = file;
  const { read, close } = access(file);
  return {
    name,
    size,
    close,
    read(offset, length) {
      const wanted = Math.min(length, size - offset);
      if (wanted <= 0) return new Uint8Array(0);
      let bytes: Uint8Array;
      try {
        bytes = read(offset, wanted);
      } catch (error) {
        throw fileError(name, atByte(offset), `it cannot be read (${errorMessage(error)}).`);
      }
      if (bytes.length < wanted) {
        throw fileError(name, atByte(offset + bytes.length), "it shrank while it was being read.");
      }
      return bytes;
    },
  };
}

export function withSource<T>(file: FileRef, work: (source: ByteSource) => T): T {
  const source = openSource(file);
  try {
    return work(source);
  } finally {
    source.close();
  }
}
