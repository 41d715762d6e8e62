import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { folderWith, PYTHONS, PYZ, record, reportOfFile, runAlone } from "../support/record";

const WITH_NUMPY = PYTHONS.filter(
  ({ python }) => runAlone([python, "-c", "import numpy"]).status === 0,
);

function recordingOf(python, text) {
  const cwd = folderWith({ "job.py": text });
  expect(runAlone([python, PYZ, "job.py"], { cwd }).status).toBe(0);
  const json = gunzipSync(readFileSync(`${cwd}/job.whyslow`)).toString();
  return { json, process: JSON.parse(json).processes[0], file: `${cwd}/job.whyslow` };
}

const LINES = ["a = flat[picked]", "b = A * A", "c = -1 in some", "d = O + O", "e = np.sort(v)"];

/** The clock is read between the lines of the very run that is recorded, so load moves both alike. */
const MIXED = `import json, time
import numpy as np
rng = np.random.default_rng(0)
A, v = rng.random((400, 400)), rng.random(9000)
flat, picked = A.ravel(), rng.integers(0, 160000, 40000)
some, O = list(range(16000)), np.arange(8000).astype(object)
def work(clock=time.perf_counter):
    rows = []
    for _ in range(3000):
        t0 = clock()
${LINES.map((line, at) => `        ${line}\n        t${at + 1} = clock()`).join("\n")}
        rows.append((t0, t1, t2, t3, t4, t5))
    return np.diff(rows).sum(axis=0).tolist()
json.dump(work(), open("timed.json", "w"))
`;

describe.each(WITH_NUMPY)("in Python $version", ({ python }) => {
  test("each line is within 5 points of its share as timed one by one", { retry: 2 }, () => {
    const cwd = folderWith({ "job.py": MIXED });
    const { lines } = record([python, "job.py"], { cwd }).report.answer;
    const shares = (times) => times.map((time) => time / times.reduce((a, b) => a + b));
    const timed = shares(JSON.parse(readFileSync(`${cwd}/timed.json`, "utf8")));
    const seconds = LINES.map((_, at) => lines.find(({ line }) => line === 11 + 2 * at).seconds);
    for (const [at, share] of shares(seconds).entries())
      expect(Math.abs(share - timed[at]), LINES[at]).toBeLessThan(0.05);
  });

  test("a deep recursion keeps its time, and its trips are not called exact", () => {
    const text = "def fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(33)\n";
    const { process, file } = recordingOf(python, text);
    expect(process.finished).toBe(true);
    expect(process.lines.find(({ line }) => line === 2).estimated).toBe(true);
    const { lines, wall } = reportOfFile(file).answer;
    expect(lines[0].line).toBe(2);
    expect(lines[0].seconds).toBeGreaterThan(wall / 2);
  });

  test("a loop's trips are not taken for calls of its function", () => {
    const { process } = recordingOf(
      python,
      `import numpy as np
def pairs(x):
    total = 0
    for a in range(len(x)):
        for b in range(a):
            total += x[a] * x[b]
    return total
pairs(np.random.default_rng(0).random(2500))
`,
    );
    expect(process.lines.find(({ line }) => line === 4)?.runs ?? 1).toBe(1);
    expect(process.lines.find(({ line }) => line === 6).trips).toBeGreaterThan(1e5);
  });

  test("a line's values are described, and their contents never kept", () => {
    const { json, process } = recordingOf(
      python,
      `import time, numpy as np
class Box: pass
box = Box()
box.table = np.full((30, 20), 111111 * 7, dtype="int32", order="F")
names = {"ac" + "x" * 5: ["gt" * 4] * 9}
for key in list(names) * 40:
    total = box.table.sum(axis=0) + len(names[key]); time.sleep(0.002)`,
    );
    const { values, results, trips } = process.lines.find(({ line }) => line === 7);
    expect(values["box.table"]).toMatchObject({
      last: { kind: "array", shape: [30, 20], dtype: "int32", strides: [1, 30], bytes: 2400 },
      constant: true,
    });
    expect(values["names[key]"].last).toMatchObject({ kind: "list", length: 9, items: ["str"] });
    expect(results.total.shape).toEqual([20]);
    expect(trips).toBeGreaterThan(30);
    expect(json).not.toMatch(/\b777777\b|acxxxxx|gtgtgtgt/);
  });

  test("an array can still be resized in place, and a deleted one is freed", () => {
    const text = `import weakref, numpy as np
def grow():
    a = np.zeros(4)
    for size in range(5, 30000):
        a.resize(next_after(size))
def next_after(size):
    return size + 1
def drop():
    a = np.zeros(4)
    alive = weakref.ref(a)
    a.sum()
    del a
    assert alive() is None
grow()
for _ in range(300):
    drop()`;
    const { status, stderr } = record([python, "job.py"], { cwd: folderWith({ "job.py": text }) });
    expect([status, stderr]).toEqual([0, ""]);
  });
});

const [{ python }] = PYTHONS;
const SLOW = "def slow():\n    return sorted(range(1500000), key=str)\n";

test("the one file's recording names the same line as the command", () => {
  const text = `${SLOW}slow()\nslow()`;
  const { report } = record([python, "job.py"], { cwd: folderWith({ "job.py": text }) });
  const placeOf = ({ findings: [{ rule, file, line }] }) => ({ rule, file, line });
  expect(placeOf(reportOfFile(recordingOf(python, text).file))).toEqual(placeOf(report));
});

test.each(PYTHONS)("a block is recorded alone, again and again, in Python $version", (each) => {
  const text = `${SLOW}import sys, os
sys.path.insert(0, ${JSON.stringify(PYZ)})
import whyslow
sorted(range(1500000), key=str)
for _ in range(2):
    with whyslow.record():
        slow()
assert "WHYSLOW_RECORDING" not in os.environ and sys.gettrace() is None`;
  const cwd = folderWith({ "job.py": text });
  expect(runAlone([each.python, "job.py"], { cwd }).status).toBe(0);
  for (const name of ["block", "block-2"]) {
    const { lines } = reportOfFile(`${cwd}/${name}.whyslow`).answer;
    expect(lines[0].line).toBe(2);
    expect(lines.map(({ line }) => line)).not.toContain(6);
  }
});
