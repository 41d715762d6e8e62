import { printable } from "../document/terminal";
import { reduceRun, type RunState } from "../engine/events";
import { describeProgress, throttle, type Progress } from "../engine/progress";
import type { Listener } from "../engine/run";
import { InputError } from "../report/input-error";

const ERASE_LINE = "\r\x1b[K";

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write(ERASE_LINE);
}

/** Returns what shows progress: one line that updates on a terminal, or a line every few seconds in a log. */
export function progressLine(): (progress: Progress) => void {
  const { isTTY } = process.stderr;
  const isDue = throttle(isTTY ? 100 : 5000);
  // A job that ends at once leaves nothing in its log.
  if (!isTTY) isDue();
  return (progress) => {
    if (!isDue()) return;
    const line = describeProgress(progress);
    process.stderr.write(isTTY ? ERASE_LINE + line : `${line}\n`);
  };
}

/** Follows a run on standard error. Nobody can answer a question here, so one ends the run. */
export function followInTerminal(): Listener {
  const showProgress = progressLine();
  let state: RunState | null = null;
  return {
    onEvent(event) {
      const before = state;
      state = reduceRun(state, event);
      const { progress, notice, question } = state;
      if (question) throw new InputError(question.message);
      if (notice && notice !== before?.notice) {
        clearProgress();
        process.stderr.write(`Found so far: ${printable(notice)}.\n`);
      }
      if (progress && progress !== before?.progress) showProgress(progress);
    },
  };
}
