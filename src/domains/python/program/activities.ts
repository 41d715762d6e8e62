/** How much of the wall time each stack accounts for, where threads and processes ran side by side. */
import { overSlots, ownCallOf, type Call, type Stack, type Thread } from "./steps";

export interface Activity extends Stack {
  thread: Thread;
  /** The innermost frame of the user's. */
  own?: Call;
  /** Each moment is shared among the threads that worked in it, so these add up to the wall time. */
  seconds: number;
  /** As the thread spent them. A wait counts only while no other thread works. */
  threadSeconds: number;
}

const SLOTS = 400;

export function activitiesOf(threads: readonly Thread[], wall: number): Activity[] {
  const grid = { width: wall / SLOTS, count: SLOTS };
  const [working, waiting] = [new Float64Array(SLOTS), new Float64Array(SLOTS)];
  for (const step of threads.flatMap(({ steps }) => steps))
    overSlots(step, grid, (slot, share) => {
      for (const { stack, seconds } of step.stacks)
        (stack.isWaiting ? waiting : working)[slot] += (seconds * share) / grid.width;
    });

  return threads.flatMap((thread) => {
    const byStack = new Map<Stack, Activity>();
    for (const step of thread.steps) {
      let [forWork, forWaiting] = [0, 0];
      overSlots(step, grid, (slot, share) => {
        forWork += share / Math.max(1, working[slot]);
        forWaiting += (share * Math.max(0, 1 - working[slot])) / Math.max(1, waiting[slot]);
      });
      for (const { stack, seconds } of step.stacks) {
        const activity = byStack.get(stack) ?? {
          ...stack,
          thread,
          own: ownCallOf(stack),
          seconds: 0,
          threadSeconds: 0,
        };
        byStack.set(stack, activity);
        activity.seconds += seconds * (stack.isWaiting ? forWaiting : forWork);
        activity.threadSeconds += seconds * (stack.isWaiting ? forWaiting : 1);
      }
    }
    return [...byStack.values()];
  });
}

/** Whether it is the import of a library, which a longer run would not repeat. */
export const isImport = ({ calls }: Stack): boolean =>
  calls.some(({ name, library }, depth) => depth > 0 && name === "<module>" && library !== null);
