/**
 * Tables that decode DEFLATE's codes (RFC 1951, 3.2.2) from the next bits of the input.
 *
 * An entry's low byte counts the bits that its symbol takes, extra bits included. Then come the
 * length of the code alone, four flags, and from bit 16 the value. Zero stands for an unused code.
 */
export const LITERAL: u32 = 1 << 12;
export const COPY: u32 = 1 << 13;
export const END: u32 = 1 << 14;
/** The code is longer than the table is wide. The value is the offset of a table for its rest. */
export const LONGER: u32 = 1 << 15;

const LONGEST: u32 = 15;

/** For each length of code. */
const COUNTS = memory.data(4 * 16, 16);
const NEXT_CODES = memory.data(4 * 16, 16);

/** Codes are sent from their highest bit, and all else from its lowest. */
function reversed(code: u32, length: u32): u32 {
  code = ((code & 0x5555) << 1) | ((code >> 1) & 0x5555);
  code = ((code & 0x3333) << 2) | ((code >> 2) & 0x3333);
  code = ((code & 0x0f0f) << 4) | ((code >> 4) & 0x0f0f);
  return (((code & 0xff) << 8) | (code >> 8)) >> (16 - length);
}

/** Returns how many codes of the longest kind are left unused, which is negative if too few exist. */
function assignCodes(lengths: usize, symbols: u32): i32 {
  memory.fill(COUNTS, 0, 4 * 16);
  for (let symbol: u32 = 0; symbol < symbols; symbol++) {
    const count = COUNTS + 4 * (load<u8>(lengths + symbol) as usize);
    store<u32>(count, load<u32>(count) + 1);
  }
  let code = 0;
  for (let length: u32 = 1; length <= LONGEST; length++) {
    code <<= 1;
    store<u32>(NEXT_CODES + 4 * length, code);
    code += load<i32>(COUNTS + 4 * length);
  }
  return (1 << LONGEST) - code;
}

/** `meanings` has each symbol's entry, without the length of its code. False if no such code exists. */
export function buildTable(
  table: usize,
  width: u32,
  lengths: usize,
  meanings: usize,
  symbols: u32,
): bool {
  if (assignCodes(lengths, symbols) < 0) return false;
  let size: u32 = 4 << width;
  memory.fill(table, 0, size);
  for (let symbol: u32 = 0; symbol < symbols; symbol++) {
    const length = load<u8>(lengths + symbol) as u32;
    if (length == 0) continue;
    const code = load<u32>(NEXT_CODES + 4 * length);
    store<u32>(NEXT_CODES + 4 * length, code + 1);
    const bits = reversed(code, length);

    let at = table + 4 * bits;
    let end = table + (4 << width);
    let step: usize = 4 << length;
    if (length > width) {
      const link = table + 4 * (bits & ((1 << width) - 1));
      const restBytes: u32 = 4 << (LONGEST - width);
      if (load<u32>(link) == 0) {
        store<u32>(link, (size << 16) | LONGER);
        memory.fill(table + size, 0, restBytes);
        size += restBytes;
      }
      const rest = table + (load<u32>(link) >> 16);
      at = rest + 4 * (bits >> width);
      end = rest + restBytes;
      step >>= width;
    }
    const entry = load<u32>(meanings + 4 * symbol) + (length << 8) + length;
    for (; at < end; at += step) store<u32>(at, entry);
  }
  return true;
}

/** The entry behind one that is marked `LONGER`. */
export function longerEntry(table: usize, width: u32, link: u32, bits: u64): u32 {
  return load<u32>(table + (link >> 16) + 4 * (((bits as u32) & ((1 << LONGEST) - 1)) >> width));
}

/** An entry's value, with its extra bits added. */
export function valueOf(entry: u32, bits: u64): u32 {
  return (entry >> 16) + (((bits as u32) & ~(u32.MAX_VALUE << entry)) >> ((entry >> 8) & 15));
}
