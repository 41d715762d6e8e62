export const NEWLINE = 10;
export const RETURN = 13;
export const SPACE = 32;
export const HASH = 35;
export const SLASH = 47;
export const ZERO = 48;
export const UTF8_MARK = [0xef, 0xbb, 0xbf];

/** A new typed array that holds the parts one after another. */
export function joinedAs<Joined extends { set(part: ArrayLike<number>, offset: number): void }>(
  type: new (length: number) => Joined,
  parts: readonly ArrayLike<number>[],
): Joined {
  const joined = new type(parts.reduce((total, part) => total + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

export function concatenate(parts: readonly Uint8Array[]): Uint8Array {
  return parts.length === 1 ? parts[0] : joinedAs(Uint8Array, parts);
}

export function startsWith(bytes: Uint8Array, prefix: readonly number[], at = 0): boolean {
  return prefix.every((byte, index) => bytes[at + index] === byte);
}

export function readUint16(bytes: Uint8Array, at: number): number {
  return bytes[at] | (bytes[at + 1] << 8);
}

export function readUint32(bytes: Uint8Array, at: number): number {
  return readUint16(bytes, at) + readUint16(bytes, at + 2) * 65_536;
}
