const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Slurm ends a job with SIGTERM, so one that runs out of time keeps its results too. */
export async function untilInterrupted<T>(
  work: (interrupt: AbortSignal) => Promise<T>,
): Promise<[result: T, signal?: (typeof INTERRUPTS)[number]]> {
  const controller = new AbortController();
  const abort = (signal: string): void => controller.abort(signal);
  for (const signal of INTERRUPTS) process.on(signal, abort);
  try {
    return [await work(controller.signal), controller.signal.reason];
  } finally {
    for (const signal of INTERRUPTS) process.off(signal, abort);
  }
}
