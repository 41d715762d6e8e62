/**
 * DEFLATE (RFC 1951), from memory to memory. Inflating is most of the time that a VCF takes, and the
 * libraries for it neither use vectors nor write where they are told to.
 *
 * Damaged input is read for at most six bytes for each one written, and up to 288 bytes may be
 * written past the end. The caller leaves room for both.
 */
import { buildTable, COPY, END, LITERAL, LONGER, longerEntry, valueOf } from "./huffman";

// The two alphabets: literals and lengths, and distances. Each table has room for its longer codes.
const SYMBOLS: u32 = 288;
const DISTANCES: u32 = 32;
const SYMBOL_BITS: u32 = 10;
const DISTANCE_BITS: u32 = 9;
const SYMBOL_TABLE = memory.data(4 * (1024 + 288 * 32), 64);
const DISTANCE_TABLE = memory.data(4 * (512 + 32 * 64), 64);
const SYMBOL_MEANINGS = memory.data(4 * 288, 4);
const DISTANCE_MEANINGS = memory.data(4 * 32, 4);
/** Of both alphabets' codes, with room for a run that is too long. */
const LENGTHS = memory.data(288 + 32 + 138);
// prettier-ignore
const HEADER_ORDER = memory.data<u8>([16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]);
/** For each distance below 16, the lanes that repeat so many bytes, and the whole repeats' bytes. */
const REPEATS = memory.data(16 * 16, 16);
const STRIDES = memory.data(16);

/** Each code covers the values up to the next, and the extra bits grow by one in every `group`. */
function describeCopies(meanings: usize, codes: u32, group: u32, value: u32): void {
  for (let code: u32 = 0; code < codes; code++) {
    const extra = max(code / group, 1) - 1;
    store<u32>(meanings + 4 * code, (value << 16) | COPY | extra);
    value += 1 << extra;
  }
}

for (let byte: u32 = 0; byte < 256; byte++) {
  store<u32>(SYMBOL_MEANINGS + 4 * byte, (byte << 16) | LITERAL);
  const distance = max(byte >> 4, 1);
  store<u8>(REPEATS + byte, (byte & 15) % distance);
  store<u8>(STRIDES + distance, 16 - (16 % distance));
}
store<u32>(SYMBOL_MEANINGS + 4 * 256, END);
describeCopies(SYMBOL_MEANINGS + 4 * 257, 28, 4, 3);
describeCopies(SYMBOL_MEANINGS + 4 * 285, 1, 4, 258);
describeCopies(DISTANCE_MEANINGS, 30, 2, 1);

/** In the input, counted in bits. */
let cursor: usize = 0;
let written: usize = 0;

function peek(): u64 {
  return load<u64>(cursor >> 3) >> (cursor & 7);
}

function take(count: u32): u32 {
  const value = (peek() as u32) & ((1 << count) - 1);
  cursor += count;
  return value;
}

function buildTables(symbols: u32, distances: u32): bool {
  return (
    buildTable(SYMBOL_TABLE, SYMBOL_BITS, LENGTHS, SYMBOL_MEANINGS, symbols) &&
    buildTable(DISTANCE_TABLE, DISTANCE_BITS, LENGTHS + symbols, DISTANCE_MEANINGS, distances)
  );
}

function setFixedCodes(): bool {
  memory.fill(LENGTHS, 8, SYMBOLS);
  memory.fill(LENGTHS + 144, 9, 256 - 144);
  memory.fill(LENGTHS + 256, 7, 280 - 256);
  memory.fill(LENGTHS + SYMBOLS, 5, DISTANCES);
  return buildTables(SYMBOLS, DISTANCES);
}

/** The lengths of a block's codes are themselves coded, in an alphabet of 19. */
function readCodes(): bool {
  const symbols: u32 = 257 + take(5);
  const total = symbols + 1 + take(5);
  const listed: u32 = 4 + take(4);
  for (let at: u32 = 0; at < 19; at++) {
    store<u8>(LENGTHS + load<u8>(HEADER_ORDER + at), at < listed ? take(3) : 0);
  }
  if (!buildTable(SYMBOL_TABLE, 7, LENGTHS, SYMBOL_MEANINGS, 19)) return false;

  let filled: u32 = 0;
  while (filled < total) {
    const entry = load<u32>(SYMBOL_TABLE + 4 * ((peek() as u32) & 127));
    const symbol = entry >> 16;
    if (entry == 0 || (symbol == 16 && filled == 0)) return false;
    cursor += entry & 0xff;
    if (symbol < 16) {
      store<u8>(LENGTHS + filled++, symbol);
      continue;
    }
    const run: u32 = symbol == 18 ? 11 + take(7) : 3 + take(symbol - 14);
    memory.fill(LENGTHS + filled, symbol == 16 ? load<u8>(LENGTHS + filled - 1) : 0, run);
    filled += run;
  }
  return filled == total && buildTables(symbols, total - symbols);
}

function copyStored(end: usize): bool {
  cursor = (cursor + 7) & ~7;
  const length = take(16);
  if (take(16) != (length ^ 0xffff) || written + length > end) return false;
  memory.copy(written, cursor >> 3, length);
  cursor += 8 * length;
  written += length;
  return true;
}

/** Writes whole vectors, so it runs over. */
function copyMatch(to: usize, end: usize, distance: usize): void {
  if (distance >= 16) {
    do {
      v128.store(to, v128.load(to - distance));
      v128.store(to, v128.load(to - distance, 16), 16);
      to += 32;
    } while (to < end);
    return;
  }
  const pattern = i8x16.swizzle(v128.load(to - distance), v128.load(REPEATS + 16 * distance));
  do {
    v128.store(to, pattern);
    to += load<u8>(STRIDES + distance);
  } while (to < end);
}

function entryOf(table: usize, width: u32, bits: u64): u32 {
  return load<u32>(table + (((bits as u32) & ((1 << width) - 1)) << 2));
}

/** The hot loop. It calls nothing, so that its state stays in registers. */
function decodeSymbols(start: usize, end: usize): bool {
  let to = written;
  let from: usize = (cursor >> 3) + 7;
  let bits = peek();
  // Only the low six bits of this count are kept true, so whole entries can be taken from it.
  let held: u32 = 56 - ((cursor & 7) as u32);
  let entry = inline.always(entryOf(SYMBOL_TABLE, SYMBOL_BITS, bits));
  while (to <= end) {
    // Of 64 true bits, a match takes at most 48. So the next entry need not wait for a refill.
    bits |= load<u64>(from) << (held as u64);
    from += (~held >> 3) & 7;
    held |= 56;

    if (entry & LITERAL) {
      store<u8>(to++, entry >> 16);
      bits >>= entry as u64;
      held -= entry;
      entry = inline.always(entryOf(SYMBOL_TABLE, SYMBOL_BITS, bits));
    } else if (entry & COPY) {
      const next = to + inline.always(valueOf(entry, bits));
      bits >>= entry as u64;
      held -= entry;
      entry = inline.always(entryOf(DISTANCE_TABLE, DISTANCE_BITS, bits));
      if (!(entry & COPY)) {
        if (entry & LONGER)
          entry = inline.always(longerEntry(DISTANCE_TABLE, DISTANCE_BITS, entry, bits));
        if (!(entry & COPY)) return false;
      }
      const distance: usize = inline.always(valueOf(entry, bits));
      bits >>= entry as u64;
      held -= entry;
      entry = inline.always(entryOf(SYMBOL_TABLE, SYMBOL_BITS, bits));
      if (distance > to - start) return false;
      inline.always(copyMatch(to, next, distance));
      to = next;
    } else if (entry & LONGER) {
      entry = inline.always(longerEntry(SYMBOL_TABLE, SYMBOL_BITS, entry, bits));
    } else {
      cursor = 8 * from - (held & 63) + (entry & 0xff);
      written = to;
      return (entry & END) != 0;
    }
  }
  return false;
}

/** Whether the input is a whole stream that makes exactly `size` bytes. */
export function inflate(input: usize, length: usize, output: usize, size: usize): bool {
  const end = output + size;
  cursor = 8 * input;
  written = output;
  for (let isLast = false; !isLast;) {
    isLast = take(1) == 1;
    const kind = take(2);
    const isSound =
      kind == 0
        ? copyStored(end)
        : kind < 3 && (kind == 1 ? setFixedCodes() : readCodes()) && decodeSymbols(output, end);
    if (!isSound || cursor > 8 * (input + length)) return false;
  }
  return written == end;
}
