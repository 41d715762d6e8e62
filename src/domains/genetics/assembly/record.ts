/** The fixed columns of the VCF record that `findColumns` was last given. */
import { byteAt, COLON, DOT, endOfField, TAB, ZERO } from "./text";

export enum Column {
  Chrom,
  Pos,
  Id,
  Ref,
  Alt,
  Qual,
  Filter,
  Info,
  Format,
  Samples,
}

// Short strings, as little-endian loads see them.
const PASS: u32 = 0x53534150;
const END_IS: u32 = 0x3d444e45;
const GT: u32 = 0x5447;
const COLON_DP: u32 = 0x50443a;
const ANY_ALLELE: u32 = 0x093e2a3c;
const NON_REF: u32 = 0x4e4f4e3c;
const NON_REF_END: u32 = 0x4645525f;
const SEMICOLON: u32 = 59;

const STARTS = memory.data(10 * 4, 4);

export function start(column: Column): usize {
  return load<usize>(STARTS + column * 4);
}

export function length(column: Column): usize {
  return start(column + 1) - start(column) - 1;
}

export function findColumns(at: usize): bool {
  for (let column: usize = 0; column < 9; column++) {
    store<usize>(STARTS + column * 4, at);
    at = endOfField(at);
    if (byteAt(at++) != TAB) return false;
  }
  store<usize>(STARTS, at, 9 * 4);
  return true;
}

function isDot(column: Column): bool {
  return length(column) == 1 && byteAt(start(column)) == DOT;
}

/** `<*>` and GATK's `<NON_REF>` stand for any allele that was not seen. */
export function hasNoAlt(): bool {
  const alt = start(Column.Alt);
  if (isDot(Column.Alt) || load<u32>(alt) == ANY_ALLELE) return true;
  return length(Column.Alt) == 9 && load<u32>(alt) == NON_REF && load<u32>(alt, 4) == NON_REF_END;
}

export function isBaseLetter(byte: u32): bool {
  const letter = (byte | 32) - 97;
  const acgt: u32 = (1 << 0) | (1 << 2) | (1 << 6) | (1 << 19);
  return letter < 26 && ((acgt >> letter) & 1) == 1;
}

export function isBase(column: Column): bool {
  return length(column) == 1 && isBaseLetter(byteAt(start(column)));
}

export function passesFilter(): bool {
  const filter = Column.Filter;
  return isDot(filter) || (length(filter) == 4 && load<u32>(start(filter)) == PASS);
}

/** −1 unless a whole number runs from `at` to a tab or a semicolon. */
function numberAt(at: usize): i64 {
  const first = at;
  let number: i64 = 0;
  for (; byteAt(at) - ZERO < 10; at++) number = 10 * number + (byteAt(at) - ZERO);
  return at > first && (byteAt(at) == TAB || byteAt(at) == SEMICOLON) ? number : -1;
}

/** Negative unless POS is a whole number. */
export function position(): i64 {
  return byteAt(start(Column.Id) - 2) - ZERO < 10 ? numberAt(start(Column.Pos)) : -1;
}

/** INFO's END, which closes a block of invariant positions, or −1. */
export function statedEnd(): i64 {
  for (let at = start(Column.Info); at + 5 < start(Column.Format); at++) {
    if (load<u32>(at) != END_IS) continue;
    if (byteAt(at - 1) == TAB || byteAt(at - 1) == SEMICOLON) return numberAt(at + 4);
  }
  return -1;
}

export function hasGt(): bool {
  const format = start(Column.Format);
  return load<u16>(format) == GT && (length(Column.Format) == 2 || byteAt(format + 2) == COLON);
}

/** How many fields of FORMAT come before DP, or 0 if it has none. */
export function depthField(): i32 {
  let field = 0;
  for (let at = start(Column.Format) + 2; at + 3 < start(Column.Samples); at++) {
    field += (byteAt(at) == COLON) as i32;
    if ((load<u32>(at) & 0xffffff) != COLON_DP) continue;
    if (byteAt(at + 3) == COLON || byteAt(at + 3) == TAB) return field;
  }
  return 0;
}
