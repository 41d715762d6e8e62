import { createHash } from "node:crypto";
import { isObject } from "./differences";

const LONGEST_LIST = 12;

function addLeaves(value: unknown, field: string, columns: Record<string, unknown[]>) {
  if (Array.isArray(value)) for (const item of value) addLeaves(item, field, columns);
  else if (isObject(value))
    for (const [key, part] of Object.entries(value)) addLeaves(part, `${field}.${key}`, columns);
  else (columns[field] ??= []).push(value);
}

/** Sums, since a hash allows no tolerance. Weights by position make the order count too. */
function digest(column: unknown[]) {
  let [sum, weighted] = [0, 0];
  const rest = column.map((value, index) => {
    if (typeof value !== "number") return value;
    sum += value;
    weighted += Math.abs(value) * (index + 1);
    return 0;
  });
  const hash = createHash("sha256").update(JSON.stringify(rest)).digest("hex").slice(0, 8);
  if (rest.every((value) => value === 0)) return [sum, weighted];
  return rest.includes(0) ? [sum, weighted, hash] : hash;
}

/** Keeps the stored values small: a long list becomes its length, its first item, and a digest of each field. */
export function condense(value: unknown): unknown {
  const each = (record: object, change: (part: never) => unknown) =>
    Object.fromEntries(Object.entries(record).map(([key, part]) => [key, change(part as never)]));
  if (isObject(value)) return each(value, condense);
  if (!Array.isArray(value)) return value;
  if (value.length <= LONGEST_LIST) return value.map(condense);
  const columns: Record<string, unknown[]> = {};
  addLeaves(value, "all", columns);
  return { length: value.length, first: condense(value[0]), ...each(columns, digest) };
}
