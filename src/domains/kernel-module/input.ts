/** What a module's `setup` made, in brief, so that a change to it shows. */
import { isTypedArray } from "./results";

export interface Digest {
  /** Of every value, in order. */
  hash: number;
  numbers: number;
}

/** The rest of a larger graph of objects goes unchecked. */
const MOST_OBJECTS = 2e6;

function membersOf(object: object): unknown[] {
  if (object instanceof Map) return [...object].flat();
  if (object instanceof Set) return [...object];
  return Array.isArray(object) ? object : Object.entries(object).flat();
}

function bytesOf(object: object): Uint8Array | undefined {
  if (object instanceof ArrayBuffer) return new Uint8Array(object);
  if (!ArrayBuffer.isView(object)) return undefined;
  return new Uint8Array(object.buffer, object.byteOffset, object.byteLength);
}

export function digestOf(input: unknown): Digest {
  let [hash, numbers] = [0, 0];
  // FNV-1a's step. It maps states one to one, so a single changed byte always shows.
  const add = (unit: number): void => void (hash = Math.imul(hash ^ unit, 0x01000193));
  const addBytes = (bytes: Uint8Array): void => {
    for (let at = 0; at < bytes.length; at++) add(bytes[at]);
  };
  const number = new Float64Array(1);
  const numberBytes = new Uint8Array(number.buffer);
  const objects = new Set<object>([[input]]);
  for (const object of objects) {
    const bytes = bytesOf(object);
    const members = bytes ? [] : membersOf(object);
    add(bytes?.length ?? members.length);
    if (bytes) addBytes(bytes);
    if (isTypedArray(object)) numbers += object.length;
    for (const member of members) {
      if (typeof member === "number") {
        // The bits of a NaN may differ from one reading to the next.
        number[0] = Number.isNaN(member) ? Number.MAX_VALUE : member;
        addBytes(numberBytes);
        numbers++;
      } else if (typeof member === "object" && member) {
        if (objects.size < MOST_OBJECTS) objects.add(member);
      } else if (typeof member !== "function") {
        const text = String(member);
        add(text.length);
        for (let at = 0; at < text.length; at++) add(text.charCodeAt(at));
      }
    }
  }
  return { hash, numbers };
}
