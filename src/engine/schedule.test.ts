import fc from "fast-check";
import { expect, test } from "vitest";
import { runInOrder } from "./schedule";

test("results and the first error come in order, however the workers are scheduled", async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.scheduler(),
      fc.integer({ min: 1, max: 6 }),
      fc.nat(30),
      fc.uniqueArray(fc.nat(60)),
      async (scheduler, workers, to, failing) => {
        const consumed: number[] = [];
        const run = async (_: number, item: number) => {
          await scheduler.schedule(Promise.resolve());
          if (failing.includes(item)) throw item;
          return item;
        };
        const outcome = runInOrder({
          from: 0,
          to,
          workers,
          run,
          consume: (item) => consumed.push(item),
        }).catch((item) => item);
        const stop = Math.min(to, ...failing);
        expect(await scheduler.waitFor(outcome)).toBe(stop);
        expect(consumed).toEqual([...Array(stop).keys()]);
      },
    ),
  );
});
