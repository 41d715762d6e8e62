/** A pipe that is too large to hold stands as a `FileRef` of its first bytes, and is read once. */
import type { FileRef } from "./source";

const contents = new WeakMap<FileRef, AsyncIterable<Uint8Array>>();

/** `content` is all of it, from its start and inflated. It stays on this thread. */
export function pipedFile(
  name: string,
  head: Uint8Array,
  content: AsyncIterable<Uint8Array>,
): FileRef {
  const ref = { name, size: head.length, bytes: head };
  contents.set(ref, content);
  return ref;
}

export function pipedContent(ref: FileRef): AsyncIterable<Uint8Array> | undefined {
  return contents.get(ref);
}
