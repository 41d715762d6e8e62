/**
 * Profilers now and then write a span at time zero, or with a length that has wrapped around. One
 * such span would make a trace last for years. Times are nanoseconds.
 */
import type { TraceThread } from "./trace-thread";

const [MINUTE, DAY] = [60e9, 86_400e9];

export type IsPossible = (start: number, length: number, onDevice: boolean) => boolean;

/** The test for this trace's spans, if any fails it. `zero` is where the trace's clock began. */
export function possibleSpans(
  threads: readonly TraceThread[],
  wall: number,
  zero: number,
): IsPossible | undefined {
  if (wall < MINUTE) return undefined;
  const hosts = threads.filter(({ device }) => !device);
  const trusted = hosts.length > 0 ? hosts : threads;
  const starts = new Float64Array(trusted.reduce((count, { size }) => count + size, 0));
  let filled = 0;
  for (const thread of trusted) thread.forEach((start) => (starts[filled++] = start));
  const atZero = starts.filter((start) => start === zero).length;
  const sorted = (
    atZero < starts.length / 2 ? starts.filter((start) => start !== zero) : starts
  ).sort();
  // The bulk of the trace is where all but a few of its spans begin.
  const few = sorted.length < 4 ? 0 : Math.ceil(sorted.length / 50);
  const [first, last] = [sorted[few], sorted[sorted.length - 1 - few]];
  const reach = 1000 * (last - first);
  const isNear = (start: number, length: number): boolean =>
    length < Math.max(30 * DAY, reach) &&
    start < last + Math.max(DAY, reach) &&
    start + length > first - Math.max(start === zero ? MINUTE : DAY, reach);

  let [from, to] = [Infinity, -Infinity];
  for (const thread of trusted) {
    thread.forEach((start, length) => {
      if (isNear(start, length)) [from, to] = [Math.min(from, start), Math.max(to, start + length)];
    });
  }
  // A GPU works through its queue after the host has stopped, but starts nothing long before it.
  const [earliest, latest] = [from - MINUTE - (to - from), to + 10 * MINUTE + 100 * (to - from)];
  const isPossible: IsPossible = (start, length, onDevice) =>
    onDevice && hosts.length > 0
      ? start > earliest && start + length < latest
      : isNear(start, length);

  let isSound = true;
  for (const thread of threads)
    thread.forEach((start, length) => (isSound &&= isPossible(start, length, thread.device)));
  return isSound ? undefined : isPossible;
}
