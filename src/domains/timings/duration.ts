/** Lengths of time as people and programs write them: 78.05 s, 46:27, 1-02:03:04, 2m3.5s. */
import { parseNumber, type DecimalMark } from "../../io/cell-numbers";

const UNITS: [names: string, seconds: number][] = [
  ["ns|nanoseconds?", 1e-9],
  ["[uµμ]s|[uµμ]secs?|microseconds?", 1e-6],
  ["ms|msecs?|milliseconds?", 1e-3],
  ["s|secs?|seconds?", 1],
  ["m|mins?|minutes?", 60],
  ["h|hrs?|hours?", 3600],
  ["d|days?", 86_400],
];

/** For use inside a regular expression that ignores case. */
export const UNIT = `(?:${UNITS.map(([names]) => names).join("|")})(?![a-z])`;

const BY_NAME = UNITS.map(
  ([names, seconds]) => [new RegExp(`^(?:${names})$`, "i"), seconds] as const,
);
const PART = new RegExp(`([\\d.][\\d.,'’\\s]*(?:e[+-]?\\d+)?)\\s*(${UNIT})[\\s,.]*`, "giy");
const CLOCK = /^(?:(\d+)-)?(\d+):([0-5]\d)(?::([0-5]\d))?([.,]\d+)?$/;
const LONGEST = 60;

export function secondsIn(unit: string): number | undefined {
  return BY_NAME.find(([names]) => names.test(unit))?.[1];
}

export function isClock(text: string): boolean {
  return CLOCK.test(text);
}

/** Two fields are minutes and seconds, unless days come before them or the unit is hours. */
function clockSeconds(text: string, unit: number): number | null {
  const [whole, days, first, second, third, fraction = ""] = CLOCK.exec(text) ?? [];
  if (!whole) return null;
  const fields = [first, second, third].filter(Boolean);
  const last = third === undefined && (days !== undefined || unit === 3600) ? 60 : 1;
  const count = fields.reduce((total, field) => total * 60 + Number(field), 0);
  return Number(days ?? 0) * 86_400 + (count + Number(`0${fraction.replace(",", ".")}`)) * last;
}

function unitSeconds(text: string, mark: DecimalMark): number | null {
  let [total, read] = [0, 0];
  for (const [part, digits, unit] of text.matchAll(PART)) {
    total += (parseNumber(digits.trim(), mark) ?? NaN) * (secondsIn(unit) ?? NaN);
    read += part.length;
  }
  return read > 0 && read === text.length && Number.isFinite(total) ? total : null;
}

/** Only what is plainly a time: it has a unit, or is written as on a clock. */
export function explicitSeconds(text: string, mark: DecimalMark = ".", unit = 1): number | null {
  return text.length > LONGEST ? null : (clockSeconds(text, unit) ?? unitSeconds(text, mark));
}

/** `unit` is the seconds in a bare number. Null for what is not a time. */
export function parseDuration(text: string, mark: DecimalMark, unit: number): number | null {
  const explicit = explicitSeconds(text, mark, unit);
  if (explicit !== null) return explicit;
  const bare = /[%$€£¥]/.test(text) ? null : parseNumber(text, mark);
  return bare !== null && Number.isFinite(bare) ? bare * unit : null;
}
