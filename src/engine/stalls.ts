import { timerResolution } from "./timer";

/** Shorter than a scheduler's turn, and longer than an interrupt. */
const LEAST_STALL_MS = 0.5;

/**
 * Watches the clock for a while, and returns the share of that time for which this thread was kept off
 * its core. That needs nothing of the system, so it works in a browser, and it does not depend on the
 * core's speed.
 */
export function stalledShare(seconds: number): number {
  const least = LEAST_STALL_MS + 2000 * timerResolution();
  const start = performance.now();
  let [last, stalled] = [start, 0];
  while (last - start < 1000 * seconds) {
    const now = performance.now();
    if (now - last > least) stalled += now - last;
    last = now;
  }
  return stalled / (last - start);
}
