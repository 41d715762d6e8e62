import { formatCount } from "../../report/format";
import { measureCeilings, type CeilingTasks } from "../ceilings/measure";
import type { Run } from "../run";

/** Work on fewer numbers takes about as long as a message to a worker, and stays in the cache. */
const LEAST_VALUES = 100_000;

/** Measures what limits a kernel that streams through `values` numbers: cores, and the memory. */
export async function measureLimits<Tasks extends CeilingTasks>(
  run: Run<Tasks>,
  values: number,
  sweepWorkers: () => Promise<void>,
): Promise<void> {
  if (values < LEAST_VALUES) {
    run.caveat(
      `Core scaling and the roofline were not measured: they need ${formatCount(LEAST_VALUES)} numbers or more.`,
    );
    return;
  }
  await sweepWorkers();
  await measureCeilings(run);
}
