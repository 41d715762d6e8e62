/** A selection as one writes it in h5py: /model/sst[t, :, :], or f["movie"][:, y, x]. */
import { formatCount, formatParameter, plural, quote } from "../../report/format";
import { InputError } from "../../report/input-error";
import type { DatasetFacts, Range } from "./answer";

export interface Selection {
  /** Null for indices alone, such as [:, 5]. */
  path: string | null;
  terms: string[];
}

export const SELECTION_PARAMETER = formatParameter("Selection", "selection");

const NAME = String.raw`[\p{L}_][\p{L}\d_]*`;
const VARIABLE = new RegExp(String.raw`^(\d+\*)?${NAME}(\*\d+)?([+-]\d+)?$`, "u");
/** t:t+10, 10*t:10*(t+1) and t*10:(t+1)*10. */
const WINDOWS = [
  String.raw`(?<t>${NAME}):\k<t>\+(?<n>[1-9]\d*)`,
  String.raw`(?<n>[1-9]\d*)\*(?<t>${NAME}):\k<n>\*\(\k<t>\+1\)`,
  String.raw`(?<t>${NAME})\*(?<n>[1-9]\d*):\(\k<t>\+1\)\*\k<n>`,
].map((pattern) => new RegExp(`^${pattern}$`, "u"));
const SLICE = /^(-?\d+)?:(-?\d+)?(?::(\d+)?)?$/;
const KEYS = new RegExp(String.raw`^(?:${NAME})?((?:\[\s*(?:"[^"]*"|'[^']*')\s*\])+)$`, "u");

function refusal(cause: string): InputError {
  return new InputError(`${SELECTION_PARAMETER}: ${cause}`);
}

export function parseSelection(typed: string): Selection {
  const text = typed.trim().replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replaceAll("…", "...");
  if (/[[,]\s*\[[^\]"']*\]/.test(text)) {
    throw refusal("lists of indices are not understood. Put a loop variable in the list's place.");
  }
  const [, target = text, inside = ""] = /^(.*)\[([^[\]"']*)\]$/s.exec(text) ?? [];
  const keys = KEYS.exec(target.trim())?.[1].match(/"[^"]*"|'[^']*'/g);
  const path =
    keys?.map((key) => key.slice(1, -1)).join("/") ?? target.trim().replace(/^(["'])(.*)\1$/, "$2");
  if ((path === "" && !text.startsWith("[")) || /\[[^\]]*$|\]\]$/.test(path)) {
    throw refusal(`${quote(typed)} should look like /model/sst[t, :, :].`);
  }
  const terms = inside
    .replace(/\s|(?<=\d)_(?=\d)/g, "")
    .replace(/^\((.*)\)$/, "$1")
    .replace(/,$/, "");
  const steps = path.split("/").filter((step) => step !== "");
  return {
    path: path === "" ? null : `/${steps.join("/")}`,
    terms: terms === "" ? [] : terms.split(","),
  };
}

function rangeOf(term: string, size: number, axis: number): Range {
  const outside = (): InputError =>
    refusal(`${quote(term)} selects nothing of axis ${axis}, whose size is ${formatCount(size)}.`);
  if (size === 0) throw outside();
  if (VARIABLE.test(term)) return { start: null, count: 1, step: 1 };
  const window = WINDOWS.map((pattern) => pattern.exec(term)?.groups).find(Boolean);
  if (window) return { start: null, count: Math.min(size, Number(window.n)), step: 1 };
  const fromEnd = (index: number): number => (index < 0 ? index + size : index);
  if (/^-?\d+$/.test(term)) {
    const start = fromEnd(Number(term));
    if (start < 0 || start >= size) throw outside();
    return { start: Math.abs(start), count: 1, step: 1 };
  }
  const slice = SLICE.exec(term);
  if (!slice || Number(slice[3]) === 0) {
    throw refusal(
      `${quote(term)} is not an index. Use a number, a slice such as 10:20:2, a loop variable such as t, or a window such as t:t+10.`,
    );
  }
  const [start, stop] = [slice[1] ?? 0, slice[2] ?? size].map((edge) =>
    Math.min(size, Math.max(0, fromEnd(Number(edge)))),
  );
  const step = Math.min(size, Number(slice[3] ?? 1));
  if (stop <= start) throw outside();
  return { start, count: Math.ceil((stop - start) / step), step };
}

export function rangesOf(terms: readonly string[], shape: readonly number[]): Range[] {
  const given = terms.filter((term) => term !== "...");
  if (given.length < terms.length - 1) throw refusal("it may have only one ellipsis.");
  if (given.length > shape.length) {
    throw refusal(
      `it has ${plural(given.length, "index", "indices")}, and the dataset has ${plural(shape.length, "axis", "axes")}.`,
    );
  }
  const gap = terms.includes("...") ? terms.indexOf("...") : given.length;
  const all = given.toSpliced(gap, 0, ...shape.slice(given.length).map(() => ":"));
  return all.map((term, axis) => rangeOf(term, shape[axis], axis));
}

/** As in h5py, with variables named by their axis. */
export function termsOf(ranges: readonly Range[], shape: readonly number[]): string[] {
  return ranges.map(({ start, count, step }, axis) => {
    const variable = "ijklmn"[axis] ?? `i${axis}`;
    if (start === null)
      return count === 1
        ? variable
        : `${variable}:${variable}+${count * step}${step > 1 ? `:${step}` : ""}`;
    if (count === 1 && shape[axis] > 1) return String(start);
    const stop = start + count * step;
    return `${start || ""}:${stop >= shape[axis] ? "" : stop}${step > 1 ? `:${step}` : ""}`;
  });
}

export function formatRanges(ranges: readonly Range[], shape: readonly number[]): string {
  return `[${termsOf(ranges, shape).join(", ") || "()"}]`;
}

/** All of the axes that `isWhole` accepts, at one index of each of the others. */
export function along(shape: readonly number[], isWhole: (axis: number) => boolean): Range[] {
  return shape.map((size, axis) =>
    isWhole(axis) ? { start: 0, count: size, step: 1 } : { start: null, count: 1, step: 1 },
  );
}

export function wholeOf(shape: readonly number[]): Range[] {
  return along(shape, () => true);
}

export function extentOf({ count, step }: Pick<Range, "count" | "step">): number {
  return (count - 1) * step + 1;
}

export function hasVariable(ranges: readonly Range[]): boolean {
  return ranges.some(({ start }) => start === null);
}

/** With all that the steps skip. */
export function spanOf(ranges: readonly Range[]): Range[] {
  return ranges.map((range) => ({ ...range, count: extentOf(range), step: 1 }));
}

/** A loop variable is taken to start on a chunk's edge. */
export function chunksAlong(range: Range, side: number): number {
  if (range.step >= side) return range.count;
  return Math.floor((((range.start ?? 0) % side) + extentOf(range) - 1) / side) + 1;
}

const MOST_AXES = 4;

/** The usual ways to read an array: a slice across each of its longest axes, and a line along each. */
export function usualReads(shape: readonly number[]): Range[][] {
  const axes = [...shape.keys()]
    .filter((axis) => shape[axis] > 1)
    .toSorted((a, b) => shape[b] - shape[a])
    .slice(0, MOST_AXES)
    .toSorted((a, b) => a - b);
  if (axes.length < 2) return [];
  const slices = axes.map((axis) => along(shape, (other) => other !== axis));
  const lines = axes.map((axis) => along(shape, (other) => other === axis));
  return axes.length === 2 ? slices : [...slices, ...lines];
}

/** The user's selection, or else a row at a time. */
export function likelyRead({ selection, shape }: DatasetFacts): Range[] {
  return selection ?? along(shape, (axis) => axis > 0);
}

/** The user's selection, a read along each axis, and all of it. */
export function readsToCompare(dataset: DatasetFacts): Range[][] {
  const { shape } = dataset;
  const reads = [likelyRead(dataset), ...usualReads(shape), wholeOf(shape)];
  return [...new Map(reads.map((ranges) => [formatRanges(ranges, shape), ranges])).values()];
}
