/** The coordinator's side of giving many trios their windows. Each worker takes whole trios. */
import type { Run } from "../../../engine/run";
import { onEachWorker, runInOrder } from "../../../engine/schedule";
import type { Derived, Trio, Windowing } from "../answer";
import type { Genome } from "../pipeline/explorer";
import { TRIOS_LABEL } from "../scan/frames";
import type { SiteTable } from "../sites/site-table";
import type { GenotypeTasks } from "../tasks";
import { membersOf } from "../trios/select";
import { MAX_WINDOWS } from "./limit";

/** One task takes so many trios that it outweighs its messages. */
const TASK = { sites: 2 ** 21, mostTrios: 256 };

export async function addAllWindows(
  run: Run<GenotypeTasks>,
  { table, genome }: { table: SiteTable; genome: Genome },
  trios: readonly Trio[],
  { derived, windowing }: { derived: Derived; windowing: Windowing },
): Promise<void> {
  const { pool } = run;
  const progress = run.stage("Windows of every trio");
  const each = Math.min(TASK.mostTrios, Math.ceil(TASK.sites / table.sites));
  const tasks = Math.ceil(trios.length / each);
  const workers = Math.min(pool.size, tasks);
  const mostWindows = MAX_WINDOWS / trios.length;
  await onEachWorker(workers, (worker) =>
    pool.call(worker, "Set up", "exploreTable", table, genome),
  );
  await runInOrder({
    from: 0,
    to: tasks,
    workers,
    run(worker, task) {
      const some = trios.slice(task * each, (task + 1) * each);
      const queries = some.map((trio) => ({ trio: membersOf(trio), derived, mostWindows }));
      return pool.call(worker, TRIOS_LABEL, "windows", queries, windowing);
    },
    consume(lists, task) {
      for (const [index, windows] of lists.entries()) trios[task * each + index].windows = windows;
      progress((task + 1) / tasks);
    },
  });
}
