/** A message may be kept once for many objects: in a named datatype, or in a file-wide heap. */
import { NOWHERE, type Cursor } from "./cursor";
import { readHeapId, readHeapMap } from "./fractal-heap";
import { findMessage, MESSAGE, readHeader, type Message } from "./header";
import { runNow } from "./plan";
import type { Reader } from "./reader";

const IN_HEAP = 1;

function fromHeap(reader: Reader, type: number, id: Cursor): Cursor {
  const { extension, addressBytes } = reader.file;
  const table =
    extension !== NOWHERE && findMessage(readHeader(reader, extension), MESSAGE.sharedTable);
  if (table) {
    const [address, count] = [table.body.skip(1).pointer(), table.body.u8()];
    const entryBytes = 14 + 2 * addressBytes;
    const entries = reader.at(address, 4 + count * entryBytes, "the table of shared messages");
    for (entries.expect("SMTB"); entries.left > 0;) {
      const entry = entries.take(entryBytes);
      if ((entry.skip(2).u16() & (1 << type)) === 0) continue;
      const heap = runNow(reader, readHeapMap(entry.skip(10 + addressBytes).pointer()));
      const { address: at, length } = readHeapId(heap, id);
      return reader.at(at, length, "a shared message");
    }
  }
  throw id.fault("a shared message has no heap");
}

export function bodyOf(reader: Reader, { type, shared, body }: Message): Cursor {
  if (!shared) return body;
  const version = body.version(1, 3);
  const place = body.u8();
  if (version === 3 && place === IN_HEAP) return fromHeap(reader, type, body);
  if (version === 1) body.skip(6 + reader.file.lengthBytes);
  const original = findMessage(readHeader(reader, body.pointer()), type);
  if (!original || original.shared) throw body.fault("a shared message leads to no original");
  return original.body;
}
