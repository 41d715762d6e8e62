/** JSON's grammar. A function passes over what it is named for, and returns its end, or 0 if that is not valid. */

/** Deeper values are left to JSON.parse. */
const DEEPEST = 64;
const TRUE: u64 = 0x65_75_72_74;
const FALSE: u64 = 0x65_73_6c_61_66;
const NULL: u64 = 0x6c_6c_75_6e;

/** The double nearest to what `number` last passed over, without its sign. NaN if that is not sure. */
export let lastNumber: f64 = 0;

export function isDigit(code: u32): bool {
  return code - 0x30 < 10;
}

/** `word` holds a few bytes, the first lowest. */
export function isWord(at: usize, word: u64): bool {
  return (load<u64>(at) ^ word) << (clz(word) & 56) == 0;
}

function moreBlanks(at: usize): usize {
  let code: u32 = load<u8>(at);
  while (code == 0x20 || code == 0x0a || code == 0x0d || code == 0x09) code = load<u8>(++at);
  return at;
}

export function blanks(at: usize): usize {
  return load<u8>(at) > 0x20 ? at : inline.always(moreBlanks(at));
}

/** With the blanks around it. */
export function colon(at: usize): usize {
  at = inline.always(blanks(at));
  return load<u8>(at) == 0x3a ? inline.always(blanks(at + 1)) : 0;
}

/** `at` is after the backslash. */
function escape(at: usize): usize {
  const code: u32 = load<u8>(at);
  if (code != 0x75) {
    // " \ / b f n r t
    const letters = i8x16(0x22, 0x5c, 0x2f, 0x62, 0x66, 0x6e, 0x72, 0x74, 0, 0, 0, 0, 0, 0, 0, 0);
    return i8x16.bitmask(i8x16.eq(letters, i8x16.splat(<i8>code))) & 0xff ? at + 1 : 0;
  }
  for (let digit: usize = 1; digit <= 4; digit++) {
    const hex: u32 = load<u8>(at + digit);
    if (!isDigit(hex) && (hex | 0x20) - 0x61 >= 6) return 0;
  }
  return at + 5;
}

export function string(at: usize): usize {
  if (load<u8>(at++) != 0x22) return 0;
  while (at) {
    const bytes = v128.load(at);
    const marks = v128.or(i8x16.eq(bytes, i8x16.splat(0x22)), i8x16.eq(bytes, i8x16.splat(0x5c)));
    const stops = i8x16.bitmask(v128.or(marks, i8x16.lt_u(bytes, i8x16.splat(0x20))));
    at += ctz(stops | 0x10000);
    if (!stops) continue;
    const code = load<u8>(at++);
    if (code == 0x22) break;
    at = code == 0x5c ? escape(at) : 0;
  }
  return at;
}

function exponent(at: usize): usize {
  if (load<u8>(at) == 0x2b || load<u8>(at) == 0x2d) at++;
  if (!isDigit(load<u8>(at))) return 0;
  while (isDigit(load<u8>(at))) at++;
  return at;
}

export function number(at: usize): usize {
  if (load<u8>(at) == 0x2d) at++;
  const first = at;
  let whole: u64 = 0;
  while (isDigit(load<u8>(at))) whole = 10 * whole + load<u8>(at++) - 0x30;
  const digits = at - first;
  if (digits == 0 || (digits > 1 && load<u8>(first) == 0x30)) return 0;
  lastNumber = digits <= 16 && whole < 1 << 53 ? <f64>(<i64>whole) : NaN;
  if (load<u8>(at) == 0x2e) {
    const point = ++at;
    let fraction: f64 = 0;
    let scale: f64 = 1;
    for (; isDigit(load<u8>(at)); scale *= 10) fraction = 10 * fraction + (load<u8>(at++) - 0x30);
    const places = at - point;
    if (places == 0) return 0;
    // Up to 15 digits are exact, so only the division rounds. Beyond that, a fraction of up to 7
    // places lies too far from any midpoint of two doubles for its own rounding to matter.
    if (digits + places <= 15) lastNumber = (lastNumber * scale + fraction) / scale;
    else lastNumber = places <= 7 ? lastNumber + fraction / scale : NaN;
  }
  if ((load<u8>(at) | 0x20) != 0x65) return at;
  lastNumber = NaN;
  return exponent(at + 1);
}

/** An object or a list. */
function container(at: usize, depth: i32): usize {
  const close = load<u8>(at) + 2;
  if (depth == DEEPEST) return 0;
  if (load<u8>(blanks(at + 1)) == close) return blanks(at + 1) + 1;
  do {
    at = blanks(at + 1);
    if (close == 0x7d && (!(at = string(at)) || !(at = colon(at)))) return 0;
    if (!(at = value(at, depth + 1))) return 0;
    at = blanks(at);
  } while (load<u8>(at) == 0x2c);
  return load<u8>(at) == close ? at + 1 : 0;
}

export function value(at: usize, depth: i32): usize {
  const code: u32 = load<u8>(at);
  if (code == 0x22) return inline.always(string(at));
  if (code <= 0x39) return inline.always(number(at));
  if (code == 0x7b || code == 0x5b) return container(at, depth);
  return isWord(at, TRUE) || isWord(at, NULL) ? at + 4 : isWord(at, FALSE) ? at + 5 : 0;
}
