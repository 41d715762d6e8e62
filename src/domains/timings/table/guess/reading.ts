/** A column while its role is being guessed, and the shapes that its numbers can have. */
import { median } from "../../../../analysis/statistics";
import type { Role } from "../../roles";
import { distinct, type Column } from "../column";

export interface Reading extends Column {
  /** Undefined while nothing tells. */
  role: Role | undefined;
  could?: Role[];
  /** The user gave the role. */
  isFixed: boolean;
  /** By row; NaN where a cell holds no number. */
  values: number[];
}

/** A change by this factor, from the fewest cores to the most, is no noise. */
export const PLAIN_CHANGE = 1.5;

export function withRole(readings: readonly Reading[], ...roles: Reading["role"][]): Reading[] {
  return readings.filter(({ role }) => roles.includes(role));
}

/** Those that may still be given another role. */
export function open(readings: readonly Reading[], ...roles: Reading["role"][]): Reading[] {
  return withRole(readings, ...roles).filter(({ isFixed, could }) => !isFixed && !could);
}

/** The first is the likeliest. */
export function doubt(reading: Reading, ...roles: Role[]): void {
  reading.role = roles[0];
  reading.could = roles;
}

/** The value at the largest `along`, over that at the smallest. NaN if `along` does not vary. */
export function trend(values: readonly number[], along: readonly number[]): number {
  const rows = [...values.keys()].filter((row) => values[row] > 0 && along[row] > 0);
  const places = rows.map((row) => along[row]);
  if (distinct(places) < 2) return NaN;
  const at = (place: number): number =>
    median(rows.filter((row) => along[row] === place).map((row) => values[row]));
  return at(Math.max(...places)) / at(Math.min(...places));
}

/** Whether the numbers among these lie within a factor of each other. */
export function isSteady(values: readonly number[], factor = 1): boolean {
  const known = values.filter(Number.isFinite);
  return Math.max(...known) <= factor * Math.min(...known);
}

export function product(a: readonly number[], b: readonly number[], power = 1): number[] {
  return a.map((value, row) => value * b[row] ** power);
}
