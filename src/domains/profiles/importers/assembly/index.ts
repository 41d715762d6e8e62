/**
 * Checks a run of trace events as strictly as JSON.parse would, and lists their times and kinds.
 * Events are of one kind if they have the same keys, in `args` too, and the same `ph`, `cat`,
 * `name`, `pid` and `tid`. Each function that passes over text returns as those of json.ts do.
 */
import { blanks, colon, isDigit, isWord, lastNumber, number, string, value } from "./json";
import { beginKind, endKind, leaveOut } from "./kinds";

export const capacity: usize = 1 << 17;
/** The shortest event is `{"":0}`. */
const MOST_EVENTS: usize = capacity / 6 + 1;

/** Room follows it for a zero, which no JSON holds, and for a vector load. */
export const text = heap.alloc(capacity + 32);
export const starts = heap.alloc(4 * MOST_EVENTS);
export const ends = heap.alloc(4 * MOST_EVENTS);
/** -1 for an event that has to be parsed to be known. */
export const kinds = heap.alloc(4 * MOST_EVENTS);
/** NaN where the value is absent, or is not a number that `number` converts. */
export const times = heap.alloc(8 * MOST_EVENTS);
export const lengths = heap.alloc(8 * MOST_EVENTS);

// Each key with its quotes, as one load gives it.
const PH: u64 = 0x22_68_70_22;
const TS: u64 = 0x22_73_74_22;
const DUR: u64 = 0x22_72_75_64_22;
const CAT: u64 = 0x22_74_61_63_22;
const PID: u64 = 0x22_64_69_70_22;
const TID: u64 = 0x22_64_69_74_22;
const NAME: u64 = 0x22_65_6d_61_6e_22;
const ARGS: u64 = 0x22_73_67_72_61_22;

enum Member {
  Kept,
  Time,
  Length,
  Args,
  Other,
}

function leftOut(from: usize): usize {
  const to = inline.always(value(from, 0));
  if (to) inline.always(leaveOut(from, to));
  return to;
}

/** Some writers quote their numbers. */
function time(from: usize, cell: usize): usize {
  const quotes = <usize>(load<u8>(from) == 0x22);
  const to = isDigit(load<u8>(from + quotes)) ? inline.always(number(from + quotes)) : 0;
  const isNumber = to && (!quotes || load<u8>(to) == 0x22);
  store<f64>(cell, isNumber ? lastNumber : NaN);
  if (!isNumber) return leftOut(from);
  inline.always(leaveOut(from, to + quotes));
  return to + quotes;
}

function args(at: usize): usize {
  if (load<u8>(at) != 0x7b || load<u8>(blanks(at + 1)) == 0x7d) return leftOut(at);
  do {
    at = inline.always(string(blanks(at + 1)));
    if (!at || !(at = colon(at)) || !(at = leftOut(at))) return 0;
    at = blanks(at);
  } while (load<u8>(at) == 0x2c);
  return load<u8>(at) == 0x7d ? at + 1 : 0;
}

function hasBackslash(from: usize, to: usize): bool {
  while (from < to) if (load<u8>(from++) == 0x5c) return true;
  return false;
}

function event(at: usize, row: usize): usize {
  if (load<u8>(at) != 0x7b) return 0;
  beginKind(at);
  store<f64>(times + 8 * row, NaN);
  store<f64>(lengths + 8 * row, NaN);
  let hasEscapedKey = false;
  do {
    at = inline.always(blanks(at + 1));
    // A known key's length is known too, so the processor need not wait for its end to be found.
    let member = Member.Kept;
    if (isWord(at, PH)) at += 4;
    else if (isWord(at, CAT) || isWord(at, PID) || isWord(at, TID)) at += 5;
    else if (isWord(at, NAME)) at += 6;
    else if (isWord(at, TS)) {
      member = Member.Time;
      at += 4;
    } else if (isWord(at, DUR)) {
      member = Member.Length;
      at += 5;
    } else {
      member = isWord(at, ARGS) ? Member.Args : Member.Other;
      const key = at;
      if (!(at = string(key))) return 0;
      hasEscapedKey = hasEscapedKey || hasBackslash(key, at);
    }
    if (!(at = inline.always(colon(at)))) return 0;
    if (member == Member.Kept) at = inline.always(value(at, 0));
    else if (member == Member.Args) at = args(at);
    else if (member == Member.Other) at = leftOut(at);
    else at = inline.always(time(at, (member == Member.Time ? times : lengths) + 8 * row));
    if (!at) return 0;
    at = inline.always(blanks(at));
  } while (load<u8>(at) == 0x2c);
  if (load<u8>(at) != 0x7d) return 0;
  store<i32>(kinds + 4 * row, hasEscapedKey ? -1 : endKind(at));
  return at + 1;
}

/** Where the next event begins, after a comma. 0 unless its first key begins with a letter. */
function nextEvent(at: usize): usize {
  at = blanks(at);
  if (load<u8>(at) != 0x2c) return 0;
  at = blanks(at + 1);
  if (load<u8>(at) != 0x7b) return 0;
  const key = blanks(at + 1);
  return load<u8>(key) == 0x22 && <u32>(load<u8>(key, 1) | 0x20) - 0x61 < 26 ? at : 0;
}

/**
 * Returns how many events it has listed. One counts only if another follows: otherwise its end may
 * be a quote and a brace in a name that was not escaped.
 */
export function scan(length: usize): usize {
  store<u8>(text + length, 0);
  let count: usize = 0;
  for (let at = nextEvent(text) || blanks(text); at; count++) {
    store<u32>(starts + 4 * count, at - text);
    const end = event(at, count);
    if (!end || !(at = nextEvent(end))) break;
    store<u32>(ends + 4 * count, end - text);
  }
  return count;
}
