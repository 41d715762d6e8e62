/** What is pinned of a Report: no wording, and nothing that differs from one run to the next. */
import { isObject } from "./differences";

type Fields = Record<string, unknown>;
type Report = Fields & { findings: Fields[]; variants: Fields[] };

const WORDING = [
  /\.(description|job|title|evidence|trainedBy|slice\.unit)$/,
  /\.(variants|scaling|checks|compared)\.(.+\.)?label$/,
  /^\.findings\.fix$/,
];
const REMARKS = /\.(notes|caveats|verdicts)$/;

/** The names and types of the fields, without their values. */
export function shapeOf(value: unknown): unknown {
  if (Array.isArray(value)) return value.slice(0, 1).map(shapeOf);
  if (!isObject(value)) return value === null ? null : `<${typeof value}>`;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, shapeOf(part)]));
}

/** Keeps only the shape of wording, and of the fields whose paths, such as `.answer.seconds`, match. */
export function masked(value: unknown, patterns: RegExp[] = [], path = ""): unknown {
  if (REMARKS.test(path) && Array.isArray(value)) return "<list>";
  const masks = typeof value === "string" ? [...WORDING, ...patterns] : patterns;
  if (masks.some((pattern) => pattern.test(path))) return shapeOf(value);
  if (Array.isArray(value)) return value.map((item) => masked(item, patterns, path));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, part]) => [key, masked(part, patterns, `${path}.${key}`)]),
  );
}

/** A list as an object, so that items may be added to it. Items of one name are numbered. */
export function keyed<Item>(items: Item[], nameOf: (item: Item) => unknown) {
  const record: Record<string, Item> = {};
  for (const item of items) {
    let key = String(nameOf(item));
    for (let count = 2; key in record; count++) key = `${nameOf(item)} #${count}`;
    record[key] = item;
  }
  return record;
}

const THIS_RUN = /^\.(format|created|machine)$/;

/** For a Report whose times came from a file, so that its numbers and findings are all fixed. */
export function fixedView(report: Report, patterns: RegExp[] = []) {
  const view = masked(report, [THIS_RUN, ...patterns]) as Report;
  return { ...view, findings: keyed(view.findings, ({ rule }) => rule) };
}
