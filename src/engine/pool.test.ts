import { expect, test } from "vitest";
import { inProcess } from "../../test/support/in-process";
import { allRows, functionTotals } from "../analysis/call-tree";
import { spanCount } from "../analysis/timeline";
import { Pool } from "./pool";
import { sampleInterleaved, workerCounts } from "./sampling";
import type { Tracer } from "./tracer";

class Tasks {
  constructor(private tracer: Tracer) {}
  steps(count: number) {
    for (let step = 0; step < count; step++) this.tracer.span("step", () => step);
    return count;
  }
  never() {
    return new Promise(() => {});
  }
}

const { spawn } = inProcess(2, async () => Tasks);

test("however many spans are recorded, memory is bounded and every call is counted", async () => {
  const pool = new Pool<Tasks>(2, "test", spawn);
  pool.spans.keep("task");
  for (let task = 0; task < 60; task++) await pool.call(task % 2, "task", "steps", 1000);
  pool.close();
  const { frames, tree, lanes } = pool.spans.trace();
  expect(lanes.map(({ name }) => name)).toEqual(["Worker 1", "Worker 2"]);
  expect(spanCount(lanes)).toBeLessThanOrEqual(8000);
  expect(
    functionTotals(allRows(tree)).map(({ frame, calls }) => [frames[frame].name, calls]),
  ).toEqual([
    ["task", 60],
    ["step", 60_000],
  ]);
});

test("a crash ends the calls that wait for it", async () => {
  let crash!: (reason: string) => void;
  const pool = new Pool<Tasks>(1, "test", () => ({
    ...spawn(),
    onCrash: (listener) => (crash = listener),
  }));
  const waiting = pool.call(0, "task", "never");
  crash("out of memory");
  await expect(waiting).rejects.toThrow("Worker 1 crashed: out of memory");
  pool.close();
});

test("candidates are warmed up, then sampled in turn", async () => {
  const order: string[] = [];
  const candidates = ["a", "b"].map((name) => async () => order.push(name));
  const measured = await sampleInterleaved(candidates, {
    rounds: 3,
    cores: 1,
    pool: new Pool(1, "test", spawn),
    onProgress: async () => {},
  });
  expect(order.join("")).toMatch(/^a+b+abbaab$/);
  expect(measured.map(({ seconds }) => seconds.length)).toEqual([3, 3]);
});

test.each([
  [5, 7, 7],
  [5, Infinity, 15],
  [3, Infinity, 3],
])("%d rounds that decide at %d go on to %d", async (rounds, deciding, expected) => {
  let taken = 0;
  const [{ seconds }] = await sampleInterleaved([async () => {}], {
    rounds,
    cores: 1,
    pool: new Pool(1, "test", spawn),
    onRound: () => taken++,
    isUndecided: () => taken < deciding,
    onProgress: async () => {},
  });
  expect(seconds).toHaveLength(expected);
});

test("the sweep doubles, and includes the machine's own cores", () => {
  expect(workerCounts(16, 6)).toEqual([1, 2, 4, 6, 8, 16]);
});
