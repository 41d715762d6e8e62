/** An object's header is a list of messages, which may continue in further blocks. */
import { CHECKSUM_BYTES } from "./checksum";
import { corrupt, type Cursor } from "./cursor";
import type { Reader } from "./reader";

export const MESSAGE = {
  dataspace: 0x01,
  linkInfo: 0x02,
  datatype: 0x03,
  link: 0x06,
  externalStorage: 0x07,
  layout: 0x08,
  filters: 0x0b,
  attribute: 0x0c,
  sharedTable: 0x0f,
  continuation: 0x10,
  symbolTable: 0x11,
  attributeInfo: 0x15,
  referenceCount: 0x16,
} as const;

export interface Message {
  type: number;
  /** The body then says where the real one is. */
  shared: boolean;
  body: Cursor;
}

export interface Header {
  /** Without attributes, which are only counted, and padding. */
  messages: Message[];
  attributes: number;
  /** How many hard links lead here. */
  references: number;
  bytes: number;
}

const WHAT = "an object header";
const OLD_PREFIX_BYTES = 16;
const LONGEST_PREFIX_BYTES = 34;

/** The messages of a new-format block, which start `prefix` bytes into it. */
function checked(block: Cursor, prefix: number): Cursor {
  const start = block.offset;
  const messages = block.skip(prefix).take(block.left - CHECKSUM_BYTES);
  block.verify(start);
  return messages;
}

export function readHeader(reader: Reader, address: number): Header {
  const prefix = reader.upTo(address, LONGEST_PREFIX_BYTES, WHAT);
  const isOld = !prefix.startsWith("OHDR");
  const header: Header = { messages: [], attributes: 0, references: 1, bytes: 0 };
  let block: Cursor;
  let messagePrefix = 8;
  if (isOld) {
    header.references = prefix.expect("\x01\0").skip(2).u32();
    header.bytes = OLD_PREFIX_BYTES + prefix.u32();
    block = reader.at(address, header.bytes, WHAT).skip(OLD_PREFIX_BYTES);
  } else {
    prefix.skip(4).version(2);
    const flags = prefix.u8();
    const size = prefix
      .skip((flags & 0x20 ? 16 : 0) + (flags & 0x10 ? 4 : 0))
      .uint(1 << (flags & 3));
    messagePrefix = flags & 4 ? 6 : 4;
    header.bytes = prefix.offset - address + size + CHECKSUM_BYTES;
    block = checked(reader.at(address, header.bytes, WHAT), prefix.offset - address);
  }

  const blocks = [block];
  let seen: Set<number> | undefined;
  for (const messages of blocks) {
    while (messages.left >= messagePrefix) {
      const type = isOld ? messages.u16() : messages.u8();
      const size = messages.u16();
      const shared = (messages.u8() & 2) !== 0;
      messages.skip(messagePrefix - (isOld ? 5 : 4));
      if (type === MESSAGE.attribute) header.attributes++;
      if (type === MESSAGE.attribute || type === 0) {
        messages.skip(size);
        continue;
      }
      const body = messages.take(size, "a header message");
      if (type === MESSAGE.referenceCount) header.references = body.skip(1).u32();
      else if (type !== MESSAGE.continuation) header.messages.push({ type, shared, body });
      else {
        const [next, length] = [body.pointer(), body.length()];
        header.bytes += length;
        if ((seen ??= new Set()).has(next) || header.bytes > reader.file.size) {
          throw corrupt(reader.file, address, "this object's header continues without end");
        }
        seen.add(next);
        const more = reader.at(next, length, WHAT);
        blocks.push(isOld ? more : checked(more, "OCHK".length));
      }
    }
  }
  return header;
}

export function findMessage({ messages }: Header, type: number): Message | undefined {
  for (const message of messages) if (message.type === type) return message;
  return undefined;
}
