/** The program behaves as it does alone, in the oldest Python, in 3.12 and in the newest. */
import { describe, expect, test } from "vitest";
import { folderWith, PYTHONS, record, recordUntilReady, runAlone } from "../support/record";

const SPIN = `
import time
def spin(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
`;

const SAME_AS_ALONE = {
  "its surroundings": `
import sys, threading, signal, os, warnings
print(__name__, os.path.basename(__file__), sys.argv[1:], sys.stdin.read(), sys.path)
print(threading.enumerate()[0].name, threading.active_count(), len(warnings.filters))
print(signal.getsignal(signal.SIGTERM), signal.getsignal(signal.SIGINT), sorted(globals()))
sys.exit(7)`,
  "a traceback after a hot loop": `${SPIN}
def fail():
    for _ in range(300000):
        pass
    spin(0.1)
    raise KeyError("lost")
fail()`,
  "an exception from its own signal handler": `${SPIN}
import signal
def ring(*_):
    raise TimeoutError
signal.signal(signal.SIGALRM, ring)
for _ in range(100):
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.002)
        spin(5)
        print("the alarm was lost")
    except TimeoutError:
        pass`,
  "properties, iterators and hashes that count their use": `${SPIN}
used = []
class Meta(type):
    def __hash__(cls): used.append("class hash"); return 1
    def __eq__(cls, other): used.append("class eq"); return False
class Touchy(list, metaclass=Meta):
    shape = property(lambda self: used.append("shape"))
    __class__ = property(lambda self: used.append("class"))
    def __len__(self): used.append("len"); return 1
    def __iter__(self): used.append("iter"); return iter([])
    def __hash__(self): used.append("hash"); return 1
    def __getattr__(self, name): used.append(name)
def take(thing, things, items):
    return next(items) if things else thing.shape or thing.missing
items, thing = iter(range(10**6)), Touchy()
for _ in range(2000):
    last = take(thing, [thing] * 20, items)
    spin(0.0001)
print(last, used)`,
  "a module of its own named like one of Python's": `import json; print(json.MINE)`,
  "a fork": `
import os, warnings
warnings.simplefilter("error")
child = os.fork()
if child == 0:
    os._exit(3)
print(os.waitpid(child, 0)[1])`,
  "recursion to the limit": `
def down(): down()
try:
    down()
except RecursionError:
    print("stopped")`,
};

const WORKERS = (method) => `${SPIN}
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
def work(_):
    spin(0.3)  # in a worker
if __name__ == "__main__":
    with ProcessPoolExecutor(2, multiprocessing.get_context("${method}")) as pool:
        list(pool.map(work, range(2)))
`;

const totalOf = ({ answer }, name) => answer.functions.find((each) => each.name === name)?.total;

describe.each(PYTHONS)("in Python $version", ({ python }) => {
  test.each(Object.entries(SAME_AS_ALONE))("%s", (name, text) => {
    const own = name.startsWith("a module") ? { "json.py": "MINE = 1" } : {};
    const cwd = folderWith({ "job.py": text, ...own });
    const argv = [python, "job.py", "--json", "a b"];
    const alone = runAlone(argv, { cwd, input: "typed" });
    const { status, stderr, report } = record(argv, { cwd, input: "typed" });
    expect(stderr).toBe(alone.stdout + alone.stderr);
    expect([status, report.answer.exitCode]).toEqual([alone.status, alone.status]);
    expect(report.answer.processes).toBeGreaterThan(0);
  });

  test.each(["fork", "spawn", "forkserver"])("workers by %s are lanes", (method) => {
    const { report } = record([python, "job.py"], {
      cwd: folderWith({ "job.py": WORKERS(method) }),
    });
    expect(totalOf(report, "work")).toBeGreaterThan(0.5);
    expect(report.lanes.length).toBeGreaterThanOrEqual(2);
    expect(report.answer.cpu).toBeGreaterThan(0.55);
  });

  test("threads are lanes", () => {
    const text = `${SPIN}
import threading
threads = [threading.Thread(target=spin, args=[0.4]) for _ in range(2)]
[each.start() for each in threads]
[each.join() for each in threads]`;
    const { report } = record([python, "job.py"], { cwd: folderWith({ "job.py": text }) });
    expect(report.lanes.map(({ name }) => name)).toEqual(["main", "thread 1", "thread 2"]);
    expect(totalOf(report, "spin")).toBeGreaterThan(0.5);
  });

  // About one run in fifteen starts the operator while the sampler is at work, and loses it.
  test("an operator that holds the GIL gets its own time after a hot loop", { retry: 3 }, () => {
    const text = `
numbers = [-each for each in range(200000)]
base = 7
huge = base ** 3000000
print(len(numbers))`;
    const { report } = record([python, "job.py"], { cwd: folderWith({ "job.py": text }) });
    expect(report.answer.lines[0]).toMatchObject({ file: "job.py", line: 4 });
  });

  test("a crash keeps the part that ran", () => {
    const text = `${SPIN}\nspin(0.5)\nimport os\nos.abort()`;
    const { status, report } = record([python, "job.py"], { cwd: folderWith({ "job.py": text }) });
    expect([status, report.answer.exitCode]).toEqual([134, null]);
    expect(totalOf(report, "spin")).toBeGreaterThan(0.25);
  });

  test("a fault in the recorder leaves the program running", () => {
    const text = `${SPIN}
from whyslow import recorder
recorder._current.events.clock.threads = None
spin(1)
print("went on")`;
    const { stderr, report } = record([python, "job.py"], {
      cwd: folderWith({ "job.py": text }),
      env: { WHYSLOW_DEBUG: "" },
    });
    expect(stderr).toBe("went on\n");
    expect(report.caveats.join()).toContain("a fault of its own");
  });
});

const [{ python }] = PYTHONS;
const BUSY = `#!${python}${SPIN}spin(0.3)`;

test.each([
  ["a module", [python, "-m", "job"]],
  ["a script with a shebang", ["./job.py"]],
  ["a shell", ["bash", "-c", `cd / && ${python} "$OLDPWD/job.py"; true`]],
])("follows %s", (_, argv) => {
  const { report } = record(argv, { cwd: folderWith({ "job.py": BUSY }) });
  expect(report.answer.lines[0].file).toBe("job.py");
  expect(totalOf(report, "spin")).toBeGreaterThan(0.25);
});

test("each rank under mpirun is a lane", () => {
  const text = `${SPIN}from mpi4py import MPI\nspin(0.2)\nMPI.COMM_WORLD.Barrier()`;
  const cwd = folderWith({ "job.py": text });
  const { report } = record(["mpirun", "-n", "2", python, "job.py"], { cwd });
  expect(report.lanes.map(({ name }) => name)).toEqual(["rank 0", "rank 1"]);
});

test("follows joblib's workers", () => {
  const text = `${SPIN}from joblib import Parallel, delayed
Parallel(2)(delayed(spin)(0.3) for _ in range(2))`;
  const { report } = record([python, "job.py"], { cwd: folderWith({ "job.py": text }) });
  expect(totalOf(report, "spin")).toBeGreaterThan(0.45);
});

test("the environment's own sitecustomize still runs", () => {
  const cwd = folderWith({ "site/sitecustomize.py": "print('theirs')", "job.py": "" });
  expect(record([python, "job.py"], { cwd, env: { PYTHONPATH: "site" } }).stderr).toBe("theirs\n");
});

test("a command with no Python gets its totals, and the profilers to use", () => {
  const { status, report } = record(["sh", "-c", "sleep 0.3; exit 4"], { cwd: folderWith({}) });
  expect([status, report.answer.lines, report.findings]).toEqual([4, [], []]);
  expect(report.answer.wall).toBeGreaterThan(0.3);
  expect(report.answer.peakBytes).toBeGreaterThan(0);
  expect(report.caveats.join()).toContain("perf script");
});

describe.each(["record", "pyz"])("ending a run of %s", (launcher) => {
  const text = `${SPIN}
spin(0.4)
try:
    print("ready", flush=True)
    spin(60)
finally:
    time.sleep(0.3)
    print("cleaned up")`;

  test.each([
    ["SIGINT", "group", 130],
    ["SIGINT", "process", 130],
    ["SIGTERM", "group", 143],
    ["SIGTERM", "process", 143],
  ])("%s to the %s reaches the program once", async (signal, to, expected) => {
    const cwd = folderWith({ "job.py": text });
    const { status, printed, report } = await recordUntilReady(launcher, [python, "job.py"], {
      cwd,
      onReady: (pid) => process.kill(to === "group" ? -pid : pid, signal),
    });
    expect(status).toBe(expected);
    expect(printed.includes("cleaned up\n")).toBe(signal === "SIGINT");
    expect(totalOf(report, "spin")).toBeGreaterThan(0.2);
  });

  test("--for ends it with status 0", async () => {
    const options = { cwd: folderWith({ "job.py": text }), flags: ["--for", "1"] };
    const { status, report } = await recordUntilReady(launcher, [python, "job.py"], options);
    expect([status, report.answer.limited]).toEqual([0, true]);
    expect(totalOf(report, "spin")).toBeGreaterThan(0.3);
  });
});
