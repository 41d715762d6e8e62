import { describe, expect, test } from "vitest";
import { array, INT, programOf, type Evidence } from "../../../../../test/support/python";
import type { Program } from "../../program/program";
import type { Rewrite } from "../../rewrite";
import { offer } from "../draft";
import { detectGil } from "../gil/detect";
import { withProcesses } from "../gil/rewrite";
import { detectOversubscribed } from "../oversubscribed/detect";
import { fewerThreads } from "../oversubscribed/rewrite";
import { inBatches } from "../pickling/batches";
import { sendOnce } from "../pickling/send-once";
import { handOutsOf, type HandOut } from "./hand-outs";

/** The file after a rewrite of its first hand-out, or the obstacle. */
function after(
  rewrite: (program: Program, handOut: HandOut) => Rewrite,
  source: string,
): string | undefined {
  const program = programOf(source, { values: { table: array([1000, 1000]), k: INT } });
  const { candidates, obstacle } = offer(() => rewrite(program, handOutsOf(program)[0]));
  return candidates[0]?.files["main.py"] ?? obstacle;
}

describe("pickling", () => {
  const pooled = (work: string, use: string): string => `
    from multiprocessing import Pool
    def work(table, k):
        ${work}
    table = load()
    with Pool() as pool:
        ${use}
  `;
  const SEND = "out = pool.starmap(work, [(table, k) for k in range(9)])";

  test("sends once what every task carries", () => {
    const text = after(sendOnce, pooled("return table[k].sum()", SEND));
    expect(text).toContain("Pool(initializer=start_worker, initargs=(table,))");
    expect(text).toContain("pool.starmap(run_work, [(k,) for k in range(9)])");
    expect(text).toContain("return work(worker_table, k)");
  });

  test.for([
    ["table[k] = 0", SEND, "`work` may change what it is given"],
    ["return table[k]", `table[0] = 1; ${SEND}`, "`table` may change after the pool is made"],
    ["return table[k]", `for _ in range(3): ${SEND}; table *= 2`, "`table` may change after"],
  ])("refuses where a task could see other values: %s, %s", ([work, use, obstacle]) => {
    expect(after(sendOnce, pooled(work, use))).toContain(obstacle);
  });

  test("turns futures into batches only if they are asked for nothing but results", () => {
    const batched = (use: string): string | undefined =>
      after(
        (_, handOut) => inBatches(handOut, 1600, 2),
        `
        from concurrent.futures import ProcessPoolExecutor
        pool = ProcessPoolExecutor()
        futures = [pool.submit(abs, k) for k in range(1600)]
        print([${use} for each in futures])
        `,
      );
    expect(batched("each.result()")).toContain(
      "futures = list(pool.map(abs, [k for k in range(1600)], chunksize=100))\nprint([each for",
    );
    expect(batched("each.exception()")).toMatch(/^The tasks are not handed out by `map`/);
  });
});

describe("gil", () => {
  const pooled = (work: string, task = "work"): string => `
    import random
    from concurrent.futures import ThreadPoolExecutor
    seen = []
    def work(k, scale=1):
        ${work}
    if __name__ == "__main__":
        with ThreadPoolExecutor(4) as pool:
            print(list(pool.map(${task}, range(9))))
  `;
  const lone = (work: string, meanwhile = "pass"): string => `
    from threading import Thread
    def work(out, k):
        ${work}
    results = {}
    team = [Thread(target=work, args=(results, k)) for k in range(4)]
    for each in team:
        each.start()
    ${meanwhile}
    for each in team:
        each.join()
    print(results)
  `;

  test("changes the pool, and makes a lambda fit to be pickled", () => {
    const text = after(withProcesses, pooled("return k * scale", "lambda k: work(k, 3)"));
    expect(text).toContain("with ProcessPoolExecutor(4) as pool");
    expect(text).toContain("pool.map(functools.partial(work, scale=3), range(9))");
    expect(text).not.toContain("ThreadPoolExecutor");
  });

  test("collects the results of lone threads through a manager", () => {
    const text = after(withProcesses, lone("out[k] = k * k"));
    expect(text).toContain("results = manager.dict({})");
    expect(text).toContain("    each.join()\nresults = dict(results)\nmanager.shutdown()\nprint");
  });

  test.for([
    [pooled("seen.append(k)"), "`work` may change `seen`"],
    [pooled("return random.random()"), "random"],
    [pooled("return k", "lambda k: work(k + 1)"), "A lambda cannot be sent"],
    [lone("out[0] += k"), "`work` changes `out`"],
    [lone("out[k] = k", "print(len(results))"), "`work` changes `out`"],
  ])("refuses what processes would not share (%#)", ([source, obstacle]) => {
    const text = after(withProcesses, source);
    expect(text).toContain(obstacle);
    expect(text).not.toContain("\n");
  });
});

test("limits a library's threads above the imports, and below the docstring", () => {
  const program = programOf(`
    """About."""
    import os
    import numpy as np
    np.linalg.svd(a)  # hot
  `);
  const [{ files }] = fewerThreads(program, undefined, 1).candidates;
  expect(files["main.py"]).toMatch(
    /^"""About."""\nimport os\n\n(os.environ\S+ = "1"\n)+\nimport numpy/,
  );
});

/** The first waits in stack 1 while the others work in stack 2. */
const THREADS = ["main", "1", "2"].map((name, at) => ({ name, steps: [[at ? 2 : 1, 1e6]] }));

describe("two threads on two cores", () => {
  /** In cores: what the process got, and what it wanted. */
  function causesOf(work: string, cpu: number, ready: number, evidence: Evidence): string[] {
    const source = `
      from concurrent.futures import ThreadPoolExecutor
      def work(a):
          ${work}
      list(ThreadPoolExecutor(2).map(work, items))
    `;
    const program = programOf(source, {
      ...evidence,
      process: {
        cores: 2,
        functions: [
          { name: "<module>", file: "main.py", line: 1, own: true },
          { name: "wait", file: "/lib/threading.py", line: 1, own: false },
          { name: "work", file: "main.py", line: 2, own: true },
        ],
        stacks: { parent: [-1, 0, -1], function: [0, 1, 2], line: [4, 0, 3] },
        threads: THREADS,
        usage: { cpu: [cpu], ready: [ready], bytes: [1e8] },
      },
    });
    return [...detectGil(program), ...detectOversubscribed(program)].map(({ rule }) => rule);
  }
  const PYTHON = ["return sum(k % 7 for k in range(a))", { values: { a: INT } }] as const;
  const BLAS = ["return a @ a", { values: { a: array([900, 900]) } }] as const;

  test.for([
    ["take turns", PYTHON, 1, 1.05, ["gil"]],
    ["take turns on a busy machine", PYTHON, 0.3, 1.7, ["gil"]],
    ["scale", BLAS, 2, 2, []],
    ["would scale, but for a busy machine", BLAS, 0.6, 2, []],
    ["start threads of their own", BLAS, 2, 4, ["oversubscribed"]],
    ["start threads of their own on a busy machine", BLAS, 0.6, 4, ["oversubscribed"]],
  ] as const)("%s", ([, [work, evidence], cpu, ready, causes]) => {
    expect(causesOf(work, cpu, ready, evidence)).toEqual(causes);
  });
});

test.for([
  ["njit", ["gil"]],
  ["njit(nogil=True)", []],
] as const)("threads whose task is compiled by %s, on a busy machine", ([decorator, causes]) => {
  const source = `
    from concurrent.futures import ThreadPoolExecutor
    from numba import njit
    @${decorator}
    def work(a): ...
    list(ThreadPoolExecutor(2).map(work, items))
  `;
  const program = programOf(source, {
    process: {
      cores: 2,
      functions: [
        { name: "<module>", file: "main.py", line: 1, own: true },
        { name: "wait", file: "/lib/threading.py", line: 1, own: false },
        { name: "_WorkItem.run", file: "/lib/concurrent/futures/thread.py", line: 1, own: false },
      ],
      stacks: { parent: [-1, 0, -1], function: [0, 1, 2], line: [5, 0, 0] },
      threads: THREADS,
      usage: { cpu: [0.3], ready: [1.9], bytes: [1e8] },
    },
  });
  expect(detectGil(program).map(({ rule }) => rule)).toEqual(causes);
});
