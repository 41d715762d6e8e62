import { nextTask } from "../../report/next-task";

let queue: Promise<unknown> = Promise.resolve();
let waiting = 0;

/** One chart to a task, so that several together do not hold the page up. */
export function enqueueChart(draw: () => Promise<unknown>): Promise<unknown> {
  waiting++;
  const done = queue.then(nextTask).then(draw);
  queue = done.catch(() => {}).then(() => waiting--);
  return done;
}

/** Null when no chart is waiting to be drawn. */
export function chartsDrawn(): Promise<unknown> | null {
  return waiting > 0 ? queue : null;
}
