import { printable } from "../document/terminal";
import { describeProgress, throttle } from "../engine/progress";
import type { Observer } from "../engine/run";

const ERASE_LINE = "\r\x1b[K";

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(ERASE_LINE);
}

/** One line that updates on a terminal; in a log file, a line every few seconds. */
export function progressOnStderr(): Pick<Observer, "progress" | "announce"> {
  const { isTTY } = process.stderr;
  const isDue = throttle(isTTY ? 100 : 5000);
  // A job that ends at once leaves nothing in its log.
  if (!isTTY) isDue();
  return {
    announce(verdict) {
      clearProgress();
      process.stderr.write(`Found so far: ${printable(verdict)}.\n`);
    },
    progress(progress) {
      if (!isDue()) return;
      const line = describeProgress(progress);
      process.stderr.write(isTTY ? ERASE_LINE + line : `${line}\n`);
    },
  };
}
