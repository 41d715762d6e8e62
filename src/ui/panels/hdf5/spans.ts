import type { Range } from "../../../domains/hdf5/answer";

export type Span = [from: number, to: number];

const MOST_PLACES = 4096;

/**
 * Along one axis, the stretches that a range covers when each index takes its whole `unit` along.
 * Those less than `closest` apart are joined.
 */
export function spansOf(
  { start, count, step }: Range & { start: number },
  unit: number,
  closest: number,
): Span[] {
  const around = (index: number): Span => {
    const from = Math.floor((start + index * step) / unit) * unit;
    return [from, from + unit];
  };
  if (step <= unit || count > MOST_PLACES) return [[around(0)[0], around(count - 1)[1]]];
  const spans = [around(0)];
  for (let index = 1; index < count; index++) {
    const [last, next] = [spans[spans.length - 1], around(index)];
    if (next[0] - last[1] <= closest) last[1] = next[1];
    else spans.push(next);
  }
  return spans;
}
