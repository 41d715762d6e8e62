import { Rule, State, Stop } from "../kernels/parser-state";
import { parseGenotypes, stoppedAt, stoppedAtSample, zeroDepthCalls } from "./genotypes";
import {
  Column,
  depthField,
  findColumns,
  hasGt,
  hasNoAlt,
  isBase,
  length,
  passesFilter,
  position,
  start,
  statedEnd,
} from "./record";
import { endOfSite, sharesPosition, siteIsSplit } from "./split";
import {
  byteAt,
  COMMA,
  endOfLine,
  isBlank,
  NEWLINE,
  sameBytes,
  skipBlanks,
  TAB,
  tabsPassed,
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
const CHROM_LINE: u32 = 0x52484323;
const BYTE_ORDER_MARK: u32 = 0xbfbbef;

function reasonToSkip(useFilter: bool): Skip {
  if (useFilter && !passesFilter()) return Skip.Filtered;
  if (!isBase(Column.Ref) || !isBase(Column.Alt)) {
    if (hasNoAlt()) return Skip.NoAlt;
    for (let at = start(Column.Alt); at < start(Column.Qual); at++) {
      if (byteAt(at) == COMMA) return Skip.Multiallelic;
    }
    return Skip.NotSnp;
  }
  return hasGt() ? Skip.Keep : Skip.NoGt;
}

function get(state: usize, field: State): u32 {
  return load<u32>(state + field * 4);
}

function set(state: usize, field: State, value: usize): void {
  store<usize>(state + field * 4, value);
}

function add(state: usize, field: State, count: u32): void {
  set(state, field, get(state, field) + count);
}

function cover(state: usize, first: i64, last: i64): void {
  set(state, State.Least, min(get(state, State.Least) as i64, first) as u32);
  set(state, State.Greatest, max(get(state, State.Greatest), min(last, u32.MAX_VALUE) as u32));
}

/** The newline of a record whose genotypes are not read, or 0 if it has too few or too many. */
function passGenotypes(samples: i32): usize {
  const newline = endOfLine(start(Column.Samples));
  let cells = tabsPassed + 1;
  for (let at = newline - 1; isBlank(byteAt(at)); at--) cells -= (byteAt(at) == TAB) as i32;
  return cells == samples ? newline : 0;
}

/** Whether the record from `line` up to `next` is one of several that make a split site. */
function isOfSplitSite(state: usize, line: usize, next: usize, end: usize, useFilter: bool): bool {
  if (line >= get(state, State.SiteEnd)) {
    const bytes = start(Column.Id) - line;
    if (!sharesPosition(line, next, bytes, end)) return false;
    set(state, State.SiteEnd, endOfSite(line, bytes, end, useFilter));
    set(state, State.SiteIsSplit, siteIsSplit);
  }
  return get(state, State.SiteIsSplit) != 0;
}

/**
 * Parses whole lines from the cursor up to `end`, which must not part the records of one position.
 * Each kept or invariant record adds a row, an f64 to `positions`, and a u32 to `spans`: 0, or the
 * invariant positions that it stands for. Skipped records are counted, and their columns too: a
 * broken line is never passed over.
 */
export function parseVcfLines(
  state: usize,
  end: usize,
  samples: i32,
  slots: i32,
  rules: u32,
  rows: usize,
  capacity: u32,
  planeBytes: usize,
  positions: usize,
  spans: usize,
): Stop {
  const useFilter = (rules & Rule.UseFilter) != 0;
  for (let line: usize = get(state, State.Cursor); line < end;) {
    const row = get(state, State.Rows);
    if (row == capacity) return Stop.RowsFull;
    if ((load<u32>(line) & 0xffffff) == BYTE_ORDER_MARK) line += 3;
    if (load<u32>(line) == CHROM_LINE) return Stop.SampleHeader;

    let newline: usize = 0;
    if (byteAt(line) == 35 || byteAt(skipBlanks(line)) == NEWLINE) newline = endOfLine(line);
    else {
      if (!findColumns(line)) return Stop.WrongColumnCount;
      const first = position();
      if (first < 0) return Stop.BadPosition;
      const contig = get(state, State.Contig);
      if (contig == 0 || !sameBytes(contig, line, length(Column.Chrom) + 1)) {
        set(state, State.Contig, line);
        return Stop.NewContig;
      }

      let skip = reasonToSkip(useFilter);
      const isInvariant =
        skip == Skip.NoAlt && (rules & Rule.ReadInvariant) != 0 && isBase(Column.Ref) && hasGt();
      const last = isInvariant ? max(first, statedEnd()) : first;
      cover(state, first, last);
      if (skip == Skip.Keep || isInvariant) {
        const why = parseGenotypes(
          start(Column.Samples),
          end,
          samples,
          slots,
          rows + (row as usize) * 3 * planeBytes,
          planeBytes,
          length(Column.Format) == 2,
          rules & Rule.ZeroDepthIsMissing ? depthField() : 0,
        );
        set(state, State.Sample, stoppedAtSample);
        if (why == Stop.TextUsedUp) newline = stoppedAt;
        else if (!isInvariant || why != Stop.BadGenotype) return why;
      }
      let hasRow = newline != 0;
      if (!hasRow) newline = passGenotypes(samples);
      if (newline == 0) return Stop.WrongColumnCount;

      // Position 0 stands for an unknown one.
      const mayBeSplit = (rules & Rule.SkipSplit) != 0 && first > 0;
      if (mayBeSplit && isOfSplitSite(state, line, newline + 1, end, useFilter)) {
        hasRow = false;
        add(state, State.SplitRecords, (skip == Skip.Keep) as u32);
        if (skip == Skip.Keep) skip = Skip.Multiallelic;
      }
      if (skip != Skip.Keep) add(state, State.Skipped + skip, 1);
      if (hasRow) {
        store<f64>(positions + row * 8, first as f64);
        store<u32>(spans + row * 4, isInvariant ? ((last - first + 1) as u32) : 0);
        add(state, State.ZeroDepthCalls, zeroDepthCalls);
        add(state, State.Rows, 1);
      }
    }
    line = newline + 1;
    set(state, State.Cursor, line);
    add(state, State.Lines, 1);
  }
  return Stop.TextUsedUp;
}
