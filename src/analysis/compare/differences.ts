/** What else differs between Reports, and so may be the cause of a difference in time. */
import type { Report } from "../../report/schema";

export interface Difference {
  part: "study" | "machine" | "input" | "params";
  name: string;
  /** By Report; null where it has none. */
  values: (string | null)[];
}

/** Measured anew on every run, so they always differ. */
const MEASURED = /^(timerResolution|ceilings)$|Seconds$/;
const MAX_DEPTH = 4;
const MAX_FIELDS = 200;

function isPlain(value: unknown): boolean {
  return typeof value !== "object" || value === null;
}

function fieldsOf(part: object): Map<string, string> {
  const fields = new Map<string, string>();
  const pending = Object.entries(part).map(([name, value]) => ({ name, value, depth: 1 }));
  for (const { name, value, depth } of pending) {
    if (fields.size >= MAX_FIELDS) break;
    if (value === undefined || value === null || MEASURED.test(name)) continue;
    if (isPlain(value)) fields.set(name, String(value));
    else if (Array.isArray(value) && value.every(isPlain)) fields.set(name, value.join(", "));
    else if (depth < MAX_DEPTH) {
      const isOnly = Array.isArray(value) && value.length === 1;
      for (const [key, inner] of Object.entries(value).slice(0, MAX_FIELDS))
        pending.push({ name: isOnly ? name : `${name}.${key}`, value: inner, depth: depth + 1 });
    }
  }
  return fields;
}

export function differencesOf(reports: readonly Report[]): Difference[] {
  const studies = reports.map(({ study }) => study);
  const differences: Difference[] = [{ part: "study", name: "study", values: studies }];
  for (const part of ["machine", "input", "params"] as const) {
    const fields = reports.map((report) => fieldsOf(report[part]));
    for (const name of new Set(fields.flatMap((each) => [...each.keys()])))
      differences.push({ part, name, values: fields.map((each) => each.get(name) || null) });
  }
  return differences.filter(({ values }) => new Set(values).size > 1);
}
