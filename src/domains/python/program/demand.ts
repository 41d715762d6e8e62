/** The run in slots of time: how many cores were used and wanted in each, and by how many threads. */
import { sum } from "../../../analysis/statistics";
import type { ProcessRecord } from "../recording";
import { isImport } from "./activities";
import type { Program } from "./program";
import { overSlots, ownCallOf, type Stack, type Thread } from "./steps";

const MOST_SLOTS = 200;
const SHORTEST_SLOT = 0.05;

/** A number for each slot. */
export type Series = number[];

function gridOf({ wall }: Program): { width: number; count: number } {
  const count = Math.max(1, Math.min(MOST_SLOTS, Math.floor(wall / SHORTEST_SLOT)));
  return { width: wall / count, count };
}

/** "ready" also counts the wait for a core, so it does not depend on what else the machine runs. */
export function coresOf(
  program: Program,
  processes: readonly ProcessRecord[],
  measure: "cpu" | "ready",
): Series {
  const grid = gridOf(program);
  const cores = Array.from({ length: grid.count }, () => 0);
  for (const { usage, step, start, seconds } of processes)
    for (const [at, used] of usage[measure].entries()) {
      const from = Math.max(0, start - program.recording.run.start) + at * step;
      const length = Math.min(step, seconds - at * step);
      overSlots({ start: from, length }, grid, (slot, share) => {
        cores[slot] += (used * share) / grid.width;
      });
    }
  return cores;
}

/** How many threads were in stacks of some kind. */
export function threadsIn(
  program: Program,
  matches: (stack: Stack, thread: Thread) => boolean,
): Series {
  const grid = gridOf(program);
  const threads = Array.from({ length: grid.count }, () => 0);
  for (const thread of program.threads) {
    const known = new Map<Stack, boolean>();
    for (const step of thread.steps)
      for (const { stack, seconds } of step.stacks) {
        if (!known.has(stack)) known.set(stack, matches(stack, thread));
        if (!known.get(stack)) continue;
        overSlots(step, grid, (slot, share) => {
          threads[slot] += (seconds * share) / grid.width;
        });
      }
  }
  return threads;
}

export const isAtWork = (stack: Stack): boolean =>
  !stack.isWaiting && ownCallOf(stack) !== undefined && !isImport(stack);

/** `during` says how much of each slot counts. */
export const secondsDuring = (program: Program, during: Series): number =>
  sum(during) * gridOf(program).width;

export const meanDuring = (series: Series, during: Series): number =>
  sum(series.map((value, slot) => value * during[slot])) / (sum(during) || 1);
