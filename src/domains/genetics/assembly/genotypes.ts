import { Stop } from "../kernels/parser-state";
import { cellStart, findCells, HEADS, MOST_CELLS, suspects, SUSPECTS } from "./cells";
import {
  byteAt,
  COLON,
  colonsAt,
  DOT,
  endOfField,
  isBlank,
  NEWLINE,
  skipBlanks,
  TAB,
  ZERO,
} from "./text";

const SLASH: u32 = 47;
const BAR: u32 = 124;

/** Where the last call to `parseGenotypes` stopped: the newline if all went well. */
export let stoppedAt: usize = 0;
export let stoppedAtSample = 0;
/** The calls that it made missing for their DP of 0. */
export let zeroDepthCalls: u32 = 0;

function setBit(plane: usize, bit: usize, value: u32): void {
  store<u8>(plane + (bit >> 3), byteAt(plane + (bit >> 3)) | (value << ((bit & 7) as u32)));
}

/**
 * Takes up to `most` of the next eight cells if they look like `0|1` and a tab, and returns how many
 * it took. `bits` is their place in the ALT plane.
 */
function takeEightDiploids(at: usize, most: i32, bits: usize, planeBytes: usize): i32 {
  const first = v128.load(at);
  const second = v128.load(at, 16);
  const low = i16x8.splat(0xff);
  const alleles = i8x16.narrow_i16x8_u(v128.and(first, low), v128.and(second, low));
  const separators = i8x16.narrow_i16x8_u(i16x8.shr_u(first, 8), i16x8.shr_u(second, 8));

  const ones = i8x16.eq(alleles, i8x16.splat((ZERO + 1) as i8));
  const called = v128.or(ones, i8x16.eq(alleles, i8x16.splat(ZERO as i8)));
  const slashes = i8x16.eq(separators, i16x8.splat(((TAB << 8) | SLASH) as i16));
  const bars = i8x16.eq(separators, i16x8.splat(((TAB << 8) | BAR) as i16));
  const valid = v128.and(
    v128.or(called, i8x16.eq(alleles, i8x16.splat(DOT as i8))),
    v128.or(slashes, bars),
  );

  let taken = 8;
  let keep = 0xffff;
  if (most < 8 || !i8x16.all_true(valid)) {
    taken = min(most, ctz(~i8x16.bitmask(valid)) >> 1);
    keep = (1 << (2 * taken)) - 1;
  }
  const alt = i8x16.bitmask(ones) & keep;
  store<u16>(bits, alt);
  store<u16>(bits + planeBytes, i8x16.bitmask(called) & keep);
  store<u16>(bits + 2 * planeBytes, (alt ^ (alt >> 1)) & i8x16.bitmask(slashes) & 0x5555);
  return taken;
}

function isZero(at: usize): bool {
  return byteAt(at) == ZERO && (byteAt(at + 1) == COLON || byteAt(at + 1) <= 32);
}

/**
 * Whether the field that follows `field` colons from `at` on is 0, in a cell that ends at `end`.
 * The first 16 bytes nearly always hold it, and then one comparison finds it.
 */
function isZeroField(at: usize, end: usize, field: i32): bool {
  for (; at < end; at += 16) {
    let colons = colonsAt(at);
    for (; field > 1 && colons != 0; field--) colons &= colons - 1;
    if (colons == 0) continue;
    const first = at + ctz(colons) + 1;
    return isZero(first) && first < end;
  }
  return false;
}

function clearCall(row: usize, planeBytes: usize, first: usize, slots: usize): void {
  for (let plane = row; plane < row + 3 * planeBytes; plane += planeBytes) {
    for (let bit = first; bit < first + slots; bit++) {
      store<u8>(plane + (bit >> 3), byteAt(plane + (bit >> 3)) & ~(1 << ((bit & 7) as u32)));
    }
  }
}

/** Makes missing those of the cells just taken that have a DP of 0. `first` is their first sample. */
function clearUnread(row: usize, planeBytes: usize, first: i32, cells: i32, depthField: i32): void {
  for (let index = 0; index < suspects; index++) {
    const cell = load<i32>(SUSPECTS + 4 * index);
    const sample = first + cell;
    const called = (byteAt(row + planeBytes + (sample >> 2)) >> (2 * (sample & 3))) & 3;
    if (cell >= cells || called == 0) continue;
    if (!isZeroField(cellStart(cell) + 3, cellStart(cell + 1) - 1, depthField)) continue;
    clearCall(row, planeBytes, 2 * sample, 2);
    zeroDepthCalls++;
  }
}

/**
 * Takes up to `most` cells that start with a call like `0/1`, whatever follows it, and sets where it
 * stopped. The text goes on to `end`.
 */
function takeLongDiploids(
  at: usize,
  end: usize,
  most: i32,
  row: usize,
  planeBytes: usize,
  depthField: i32,
): void {
  let sample = 0;
  for (let cells = MOST_CELLS; cells == MOST_CELLS; sample += cells) {
    const found = findCells(at, end, min(most - sample, MOST_CELLS), depthField);
    cells = 0;
    for (let taken = 8; taken == 8 && cells < found; cells += taken) {
      const bits = row + ((sample + cells) >> 2);
      taken = inline.always(takeEightDiploids(HEADS + 4 * cells, found - cells, bits, planeBytes));
    }
    clearUnread(row, planeBytes, sample, cells, depthField);
    at = cellStart(cells);
  }
  stoppedAt = at;
  stoppedAtSample = sample;
}

function stop(why: Stop, at: usize, sample: i32): Stop {
  stoppedAt = at;
  stoppedAtSample = sample;
  return why;
}

/**
 * Fills a row from a record's sample columns. Returns TextUsedUp if they were all sound. Unless
 * `depthField` is 0, a call counts as missing where the field of that number is 0.
 */
export function parseGenotypes(
  at: usize,
  endOfText: usize,
  samples: i32,
  slots: i32,
  row: usize,
  planeBytes: usize,
  onlyGt: bool,
  depthField: i32,
): Stop {
  zeroDepthCalls = 0;
  for (let byte: usize = 0; byte < 3 * planeBytes; byte += 16)
    v128.store(row + byte, i8x16.splat(0));

  const vectorised = onlyGt && slots == 2;
  // The last sample always goes the slow way, which checks the end of the line.
  let sample = 0;
  if (!onlyGt && slots == 2) {
    takeLongDiploids(at, endOfText, samples - 1, row, planeBytes, depthField);
    at = stoppedAt;
    sample = stoppedAtSample;
  }
  while (true) {
    for (let taken = 8; taken == 8 && vectorised && (sample & 7) == 0;) {
      taken = inline.always(
        takeEightDiploids(at, samples - 1 - sample, row + (sample >> 2), planeBytes),
      );
      // A constant step lets the processor run ahead without waiting for `taken`.
      if (taken == 8) {
        sample += 8;
        at += 32;
      } else {
        sample += taken;
        at += 4 * taken;
      }
    }

    let unphased: u32 = 0;
    let seen: u32 = 0;
    let byte = byteAt(at);
    // Since VCF 4.4, the first allele may have a phase mark of its own.
    if (byte == SLASH || byte == BAR) {
      unphased = (byte == SLASH) as u32;
      at++;
    }
    for (let slot = 0; ; slot++, at += 2) {
      if (slot == slots) return stop(Stop.NeedsMoreSlots, at, sample);
      const allele = byteAt(at) - ZERO;
      if (allele < 2) {
        setBit(row, sample * slots + slot, allele);
        setBit(row + planeBytes, sample * slots + slot, 1);
        seen |= 1 << allele;
      } else if (byteAt(at) != DOT) return stop(Stop.BadGenotype, at, sample);
      byte = byteAt(at + 1);
      unphased |= (byte == SLASH) as u32;
      if (byte != SLASH && byte != BAR) break;
    }
    setBit(row + 2 * planeBytes, sample * slots, unphased & ((seen == 3) as u32));

    at++;
    if (byte == COLON) {
      const end = endOfField(at);
      if (depthField != 0 && isZeroField(at, end, depthField) && seen != 0) {
        clearCall(row, planeBytes, sample * slots, slots);
        zeroDepthCalls++;
      }
      at = end;
    } else if (byte != NEWLINE && !isBlank(byte)) return stop(Stop.BadGenotype, at, sample);
    if (sample == samples - 1) {
      at = skipBlanks(at);
      return stop(byteAt(at) == NEWLINE ? Stop.TextUsedUp : Stop.WrongColumnCount, at, sample);
    }
    if (byteAt(at) != TAB) return stop(Stop.WrongColumnCount, at, sample);
    at++;
    sample++;
  }
}
