export const TAB: u32 = 9;
export const NEWLINE: u32 = 10;
const RETURN: u32 = 13;
export const COMMA: u32 = 44;
export const DOT: u32 = 46;
export const ZERO: u32 = 48;
export const COLON: u32 = 58;

export function byteAt(at: usize): u32 {
  return load<u8>(at);
}

/** From the last byte back, since that is where positions differ. */
export function sameBytes(first: usize, second: usize, length: usize): bool {
  while (length > 0 && byteAt(first + length - 1) == byteAt(second + length - 1)) length--;
  return length == 0;
}

function matches(bytes: v128, byte: u32): v128 {
  return i8x16.eq(bytes, i8x16.splat(byte as i8));
}

/** A bit for each colon among 16 bytes. */
export function colonsAt(at: usize): i32 {
  return i8x16.bitmask(matches(v128.load(at), COLON));
}

/** The next tab or newline. The text always ends with a newline, and is followed by slack. */
export function endOfField(at: usize): usize {
  while (true) {
    const bytes = v128.load(at);
    const found = i8x16.bitmask(v128.or(matches(bytes, TAB), matches(bytes, NEWLINE)));
    if (found) return at + ctz(found);
    at += 16;
  }
}

/** How many tabs the last call to `endOfLine` passed. */
export let tabsPassed = 0;

export function endOfLine(at: usize): usize {
  let tabs = 0;
  while (true) {
    const bytes = v128.load(at);
    const newlines = i8x16.bitmask(matches(bytes, NEWLINE));
    const before = (newlines - 1) & ~newlines;
    tabs += popcnt(i8x16.bitmask(matches(bytes, TAB)) & before);
    if (newlines) {
      tabsPassed = tabs;
      return at + ctz(newlines);
    }
    at += 16;
  }
}

export function isBlank(byte: u32): bool {
  return byte == TAB || byte == RETURN || byte == 32;
}

export function skipBlanks(at: usize): usize {
  while (isBlank(byteAt(at))) at++;
  return at;
}
