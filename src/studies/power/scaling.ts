import type { Run } from "../../engine/run";
import { onEachWorker } from "../../engine/schedule";
import { roundToDigits } from "../../report/format";

export const SCALING_LABEL = "Measuring the scaling";

/**
 * Measures the time of a replicate when every worker has its own. Giving each the same number keeps the
 * sweep short on many cores, and its shares even on any count.
 */
export async function scaleByReplicate(
  run: Run,
  variant: string,
  rounds: number,
  repeatOn: (worker: number, repeats: number) => Promise<unknown>,
): Promise<void> {
  const on = (workers: number) => (repeats: number) =>
    onEachWorker(workers, (worker) => repeatOn(worker, repeats));
  await run.sweep([{ variant, label: "One replicate", on }], rounds, (point) => {
    const each = (seconds: number): number => roundToDigits(seconds / point.workers, 4);
    const { busy, seconds } = point;
    return {
      ...point,
      seconds: seconds.map(each),
      busy: busy && { workers: busy.workers, total: each(busy.total), most: each(busy.most) },
    };
  });
}
