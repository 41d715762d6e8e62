/** A table's columns, and the numbers in their cells. */
import { isMissing, isNumber, parseNumber, type DecimalMark } from "../../../io/cell-numbers";
import { explicitSeconds } from "../duration";
import type { Role } from "../roles";

export interface Cell {
  text: string;
  place: string;
}

export interface Column {
  heading: string;
  cells: Cell[];
}

export interface Grid {
  columns: Column[];
  mark: DecimalMark;
}

export interface RoledColumn extends Column {
  role: Role;
}

export function isExplicitTime(text: string): boolean {
  return (explicitSeconds(text, ".") ?? explicitSeconds(text, ",")) !== null;
}

export function isTime(text: string): boolean {
  return isNumber(text) || isExplicitTime(text);
}

export function mostly({ cells }: Column, test: (text: string) => boolean): boolean {
  const filled = cells.filter(({ text }) => !isMissing(text));
  return filled.length > 0 && 2 * filled.filter(({ text }) => test(text)).length >= filled.length;
}

export function distinct(values: readonly unknown[]): number {
  return new Set(values).size;
}

export function countIn(text: string): number | null {
  const count = parseNumber(text, ".") ?? parseNumber(text, ",") ?? NaN;
  return Number.isInteger(count) && count >= 0 && !text.includes("%") ? count : null;
}

const PREFIXES = "kmgt";

/** Such as 40000, 40k, 200x200 or 64^3. */
export function sizeIn(text: string, mark: DecimalMark): number | null {
  const factors = text.split(/\s*[x×*]\s*/i).map((factor) => {
    const [, digits = "", prefix, power = "1"] =
      /^([^^]*\d) ?(?:([kmgt])i?b?)?(?:\^(\d))?$/i.exec(
        factor.replace("²", "^2").replace("³", "^3"),
      ) ?? [];
    const scale = prefix ? 1000 ** (PREFIXES.indexOf(prefix.toLowerCase()) + 1) : 1;
    return ((parseNumber(digits, mark) ?? NaN) * scale) ** Number(power);
  });
  const size = factors.reduce((a, b) => a * b);
  return size > 0 && Number.isFinite(size) ? size : null;
}

/** Null unless the cell or its heading gives a unit. As in Slurm and GNU time, a kB is 1,024 bytes. */
export function bytesIn(text: string, heading: string, mark: DecimalMark): number | null {
  const [, digits = "", own] = /^(.*\d) ?(?:([kmgt])i?b?)?$/i.exec(text) ?? [];
  const prefix = own ?? /(?<![a-z])([kmgt])i?b(?:ytes)?(?![a-z])/i.exec(heading)?.[1];
  const amount = parseNumber(digits, mark);
  if (!prefix || !amount || !(amount > 0 && amount < 1e15)) return null;
  return Math.round(amount * 1024 ** (PREFIXES.indexOf(prefix.toLowerCase()) + 1));
}
