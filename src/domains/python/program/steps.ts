/** A recording's threads on the run's clock, without those that only stood by. */
import { sum } from "../../../analysis/statistics";
import type { ProcessRecord, Recording } from "../recording";

/** One frame of a stack. */
export interface Call {
  name: string;
  file: string;
  /** Where the function begins. */
  defined: number;
  /** The line that was running, or 0 in a library. */
  line: number;
  /** The installed package, "python" for the standard library, or null for the user's own. */
  library: string | null;
}

export interface Stack {
  /** Outermost first. */
  calls: Call[];
  /** On a lock, a queue, a pipe or a child: on other threads or processes, if any is working. */
  isWaiting: boolean;
}

export interface Step {
  start: number;
  length: number;
  stacks: { stack: Stack; seconds: number }[];
}

export interface Thread {
  process: ProcessRecord;
  name: string;
  steps: Step[];
}

const WAITS_IN =
  /(^|[\\/])(threading|queue|selectors|subprocess|multiprocessing[\\/](connection|synchronize|queues|popen_\w+|resource_tracker|forkserver))\.py$/;
const WAITS = new Set([
  "_handle_tasks",
  "worker",
  "_worker",
  "_retrieve",
  "retrieve",
  "_process_worker",
]);
/** Between these shares of a step, what is missing or over is the recorder's own time. */
const NEARLY_FULL = 0.5;

function libraryOf({ file, own }: ProcessRecord["functions"][number]): string | null {
  return own ? null : (/-packages[\\/](\w+)/.exec(file)?.[1] ?? "python");
}

function isWaiting({ name, file, library }: Call): boolean {
  if (library === null) return false;
  const ownName = name.slice(name.lastIndexOf(".") + 1);
  if (library === "joblib" || /concurrent|multiprocessing[\\/]pool/.test(file))
    return WAITS.has(ownName);
  return library === "python" && WAITS_IN.test(file) && !/^(run|dumps|loads|_feed)$/.test(ownName);
}

function stacksOf({ stacks, functions }: ProcessRecord): Stack[] {
  const libraries = functions.map(libraryOf);
  const all: Stack[] = [];
  for (const [at, parent] of stacks.parent.entries()) {
    const { name, file, line: defined } = functions[stacks.function[at]];
    const library = libraries[stacks.function[at]];
    const call = { name, file, defined, line: stacks.line[at], library };
    all.push({ calls: [...(all[parent]?.calls ?? []), call], isWaiting: isWaiting(call) });
  }
  return all;
}

export const ownCallOf = ({ calls }: Stack): Call | undefined =>
  calls.findLast(({ library }) => library === null);

function stepsOf(process: ProcessRecord, rows: number[][], stacks: Stack[], zero: number): Step[] {
  return rows.flatMap((row, at) => {
    const length = Math.min(process.step, process.seconds - at * process.step);
    const entries = Array.from({ length: row.length / 2 }, (_, pair) => ({
      stack: stacks[row[2 * pair]],
      seconds: row[2 * pair + 1] / 1e6,
    }));
    const filled = sum(entries.map(({ seconds }) => seconds)) / length;
    if (!(length > 0 && filled > 0)) return [];
    const scale = filled > NEARLY_FULL ? 1 / filled : 1;
    const kept = entries
      .filter(({ stack }) => !stack.isWaiting || ownCallOf(stack))
      .map(({ stack, seconds }) => ({ stack, seconds: seconds * scale }));
    const start = Math.max(0, process.start - zero) + at * process.step;
    return kept.length > 0 ? [{ start, length, stacks: kept }] : [];
  });
}

/** A resource tracker, a fork server or a pool's clerk runs none of the user's code, and little else. */
function isBystander({ process, steps }: Thread, wall: number): boolean {
  const entries = steps.flatMap(({ stacks }) => stacks);
  if (entries.some(({ stack }) => ownCallOf(stack))) return false;
  const seconds = Math.min(process.cpu, sum(entries.map((each) => each.seconds)));
  const helps = entries.some(({ stack }) =>
    stack.calls.some(({ file }) => /(resource_tracker|forkserver)\.py$/.test(file)),
  );
  return seconds < (helps ? 0.5 : 0.03) * wall;
}

export function threadsOf({ run, processes }: Recording): Thread[] {
  return processes
    .toSorted((a, b) => (a.rank ?? 0) - (b.rank ?? 0) || a.start - b.start)
    .flatMap((process) => {
      const stacks = stacksOf(process);
      const inOrder = process.threads.toSorted((a, b) =>
        a.name.localeCompare(b.name, "en", { numeric: true }),
      );
      return inOrder.map(({ name, steps }) => ({
        process,
        name,
        steps: stepsOf(process, steps, stacks, run.start),
      }));
    })
    .filter((thread) => thread.steps.length > 0 && !isBystander(thread, run.wall));
}

/** Calls `each` with every slot of a grid that a stretch of time touches, and its share of the stretch. */
export function overSlots(
  { start, length }: Pick<Step, "start" | "length">,
  { width, count }: { width: number; count: number },
  each: (slot: number, share: number) => void,
): void {
  const last = Math.min(count - 1, Math.floor((start + length) / width));
  for (let slot = Math.min(last, Math.floor(start / width)); slot <= last; slot++) {
    const inside = Math.min(start + length, (slot + 1) * width) - Math.max(start, slot * width);
    if (inside > 0) each(slot, inside / length);
  }
}
