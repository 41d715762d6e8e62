/** The visible part of an axis, as shares of the whole. */
export type Range = readonly [from: number, to: number];

export const WHOLE: Range = [0, 1];
const NARROWEST = 1e-9;

export function rangeOf(from: number, width: number): Range {
  const kept = Math.min(1, Math.max(NARROWEST, width));
  const start = Math.min(1 - kept, Math.max(0, from));
  return [start, start + kept];
}

/** `anchor` is the place across the view, from 0 to 1, that stays still. */
export function zoomed([from, to]: Range, factor: number, anchor = 0.5): Range {
  const width = Math.min(1, Math.max(NARROWEST, (to - from) / factor));
  return rangeOf(from + (to - from - width) * anchor, width);
}

/** By a share of the view's width. */
export function panned([from, to]: Range, by: number): Range {
  return rangeOf(from + by * (to - from), to - from);
}

export function formatRange([from, to]: Range): string {
  if (to - from >= 1) return "";
  const digits = Math.min(15, 5 - Math.floor(Math.log10(to - from)));
  return `${from.toFixed(digits)}_${to.toFixed(digits)}`;
}

export function parseRange(text: string): Range {
  const [from, to] = text.split("_").map(Number);
  return from < to && Number.isFinite(to - from) ? rangeOf(from, to - from) : WHOLE;
}
