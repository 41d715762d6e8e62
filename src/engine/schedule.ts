export function onEachWorker<T>(
  workers: number,
  work: (worker: number) => Promise<T>,
): Promise<T[]> {
  return Promise.all(Array.from({ length: workers }, (_, worker) => work(worker)));
}

export interface Schedule<T> {
  from: number;
  to: number;
  workers: number;
  run(worker: number, item: number): Promise<T>;
  consume(result: T, item: number): void;
  /** Once true, no further item is handed out. */
  pause?(): boolean;
}

/**
 * Hands items to whichever worker is free, and consumes the results in order. So neither the answer
 * nor the first error depends on the number of workers. Returns the first item not yet run.
 */
export async function runInOrder<T>(schedule: Schedule<T>): Promise<number> {
  const { from, to, workers } = schedule;
  const finished = new Map<number, PromiseSettledResult<T>>();
  let handedOut = from;
  let consumed = from;
  let failed = false;

  function consumeReady(): void {
    for (let next = finished.get(consumed); next; next = finished.get(consumed)) {
      finished.delete(consumed);
      if (next.status === "rejected") throw next.reason;
      schedule.consume(next.value, consumed);
      consumed++;
    }
  }

  // A second item waits at each worker so that it never idles on a message, except near the end,
  // where an item in a queue could be run sooner by another worker.
  async function feed(worker: number, spare: number): Promise<void> {
    while (handedOut < to - spare && !schedule.pause?.()) {
      if (failed) return;
      const item = handedOut++;
      const [result] = await Promise.allSettled([schedule.run(worker, item)]);
      finished.set(item, result);
      failed ||= result.status === "rejected";
      try {
        consumeReady();
      } catch (error) {
        failed = true;
        throw error;
      }
    }
  }

  await Promise.all([0, workers].map((spare) => onEachWorker(workers, (w) => feed(w, spare))));
  return consumed;
}
