import { State, Stop } from "../kernels/parser-state";
import { parseGenotypes, stoppedAt, stoppedAtSample } from "./genotypes";
import {
  byteAt,
  COLON,
  DOT,
  endOfField,
  endOfLine,
  isBlank,
  NEWLINE,
  skipBlanks,
  TAB,
  tabsPassed,
  ZERO,
} from "./text";

enum Skip {
  Filtered,
  NoAlt,
  Multiallelic,
  NotSnp,
  NoGt,
  Keep,
}

// Short strings, as little-endian loads see them.
const PASS: u32 = 0x53534150;
const GT: u32 = 0x5447;
const CHROM_LINE: u32 = 0x52484323;
const BYTE_ORDER_MARK: u32 = 0xbfbbef;

/** The start of each of a record's first ten columns. */
const COLUMNS = memory.data(10 * 4, 4);

function start(column: usize): usize {
  return load<usize>(COLUMNS + column * 4);
}

function length(column: usize): usize {
  return start(column + 1) - start(column) - 1;
}

function isDot(column: usize): bool {
  return length(column) == 1 && byteAt(start(column)) == DOT;
}

function isBase(column: usize): bool {
  const letter = (byteAt(start(column)) | 32) - 97;
  const acgt: u32 = (1 << 0) | (1 << 2) | (1 << 6) | (1 << 19);
  return length(column) == 1 && letter < 26 && ((acgt >> letter) & 1) == 1;
}

function findColumns(at: usize): bool {
  for (let column: usize = 0; column < 9; column++) {
    store<usize>(COLUMNS + column * 4, at);
    at = endOfField(at);
    if (byteAt(at++) != TAB) return false;
  }
  store<usize>(COLUMNS, at, 9 * 4);
  return true;
}

function hasPosition(): bool {
  let at = start(1);
  while (byteAt(at) - ZERO < 10) at++;
  return at > start(1) && byteAt(at) == TAB;
}

function reasonToSkip(useFilter: bool): Skip {
  const passes = isDot(6) || (length(6) == 4 && load<u32>(start(6)) == PASS);
  if (useFilter && !passes) return Skip.Filtered;
  if (!isBase(3) || !isBase(4)) {
    if (isDot(4)) return Skip.NoAlt;
    for (let at = start(4); at < start(5); at++) if (byteAt(at) == 44) return Skip.Multiallelic;
    return Skip.NotSnp;
  }
  const hasGt = load<u16>(start(8)) == GT && (length(8) == 2 || byteAt(start(8) + 2) == COLON);
  return hasGt ? Skip.Keep : Skip.NoGt;
}

function get(state: usize, field: State): u32 {
  return load<u32>(state + field * 4);
}

function set(state: usize, field: State, value: usize): void {
  store<usize>(state + field * 4, value);
}

/**
 * Parses whole lines from the cursor up to `end`. Each kept record adds a row, and the address of
 * its line to `lines`. Skipped records are counted, and their columns too: a broken line is never
 * passed over.
 */
export function parseRecords(
  state: usize,
  end: usize,
  samples: i32,
  slots: i32,
  useFilter: bool,
  rows: usize,
  capacity: u32,
  planeBytes: usize,
  lines: usize,
): Stop {
  for (let line: usize = get(state, State.Cursor); line < end;) {
    const row = get(state, State.Rows);
    if (row == capacity) return Stop.RowsFull;
    if ((load<u32>(line) & 0xffffff) == BYTE_ORDER_MARK) line += 3;
    if (load<u32>(line) == CHROM_LINE) return Stop.SampleHeader;

    let newline: usize;
    if (byteAt(line) == 35 || byteAt(skipBlanks(line)) == NEWLINE) newline = endOfLine(line);
    else {
      if (!findColumns(line)) return Stop.WrongColumnCount;
      if (!hasPosition()) return Stop.BadPosition;
      const skip = reasonToSkip(useFilter);
      if (skip == Skip.Keep) {
        const address = rows + (row as usize) * 3 * planeBytes;
        const why = parseGenotypes(start(9), samples, slots, address, planeBytes, length(8) == 2);
        set(state, State.Sample, stoppedAtSample);
        if (why != Stop.TextUsedUp) return why;
        newline = stoppedAt;
        store<usize>(lines + row * 4, line);
        set(state, State.Rows, row + 1);
      } else {
        newline = endOfLine(start(9));
        let cells = tabsPassed + 1;
        for (let at = newline - 1; isBlank(byteAt(at)); at--) cells -= (byteAt(at) == TAB) as i32;
        if (cells != samples) return Stop.WrongColumnCount;
        set(state, State.Skipped + skip, get(state, State.Skipped + skip) + 1);
      }
    }
    line = newline + 1;
    set(state, State.Cursor, line);
    set(state, State.Lines, get(state, State.Lines) + 1);
  }
  return Stop.TextUsedUp;
}
