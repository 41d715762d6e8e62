import { describe, expect, test } from "vitest";
import { endOf, Project, PYTHON, SLOW } from "./fix-support";

/** The attempt at `program` with one piece of it replaced. */
async function attemptAt(program: string, from: string, to: string) {
  const { status, attempt } = await new Project({ "main.py": program }).judge(
    program.replace(from, to),
  );
  expect(status).toBe(0);
  return attempt;
}

describe.skipIf(!PYTHON)("a wrong edit is rejected", () => {
  test.each([
    [
      "an integer beyond 2^53",
      "print(3 ** 40)\n",
      "3 ** 40",
      "int(3.0 ** 40)",
      "printed output, line 1",
    ],
    [
      "a last digit in a file",
      "open('out.csv', 'w').write('a,b\\n1,0.123456\\n')\n",
      "456",
      "457",
      "out.csv, line 2",
    ],
    [
      "a time of day in a file",
      "open('out.csv', 'w').write('7,12:30:05\\n')\n",
      ":05",
      ":06",
      "out.csv, line 1",
    ],
    [
      "a file that is no longer written",
      "print(1)\nopen('log', 'w').write('x')\n",
      "open('log', 'w').write",
      "",
      "log",
    ],
    [
      "a result that is not printed",
      "def f(n):\n    return {'sum': n * 2}\nf(4)\nprint(1)\n",
      "* 2",
      "* 3",
      "f(), result['sum'] of call 1",
    ],
    [
      "a side effect on an argument",
      "import numpy as np\ndef f(a):\n    a += 1\n    return a.sum()\nprint(f(np.zeros(3)))\n",
      "a += 1",
      "a = a + 1",
      "f(), argument a of call 1",
    ],
    [
      "a result remembered though its array changed",
      "import numpy as np\nseen = {}\ndef f(a):\n    return a.sum()\na = np.ones(9)\nfor i in range(60):\n    a[0] = i > 20\n    f(a)\nprint(60)\n",
      "a.sum()",
      "seen.setdefault(id(a), a.sum())",
      "f(), result of call 22",
    ],
    [
      "other random numbers",
      "import numpy as np\nrng = np.random.default_rng()\nprint(rng.normal(size=5).mean())\n",
      "normal",
      "uniform",
      "printed output, line 1",
    ],
  ])("%s", async (_, program, from, to, where) => {
    const attempt = await attemptAt(program, from, to);
    expect(attempt).toMatchObject({
      agrees: false,
      kept: false,
      speedup: null,
      difference: { where },
    });
  });

  test("one that fails shows its own traceback", async () => {
    const attempt = await attemptAt(
      "def f():\n    return 1\nprint(f())\n",
      "return 1",
      "return 1 // 0",
    );
    expect(attempt).toMatchObject({ agrees: false, reason: "It ended with status 1." });
    expect(attempt.failure).toContain('main.py", line 2, in f');
  });

  test("in a script with no suffix, run by its absolute path from another folder", async () => {
    const project = new Project({ "../bin/tool": "sum(range(10**7))\nprint(1)\n" });
    project.write({ "../edited.py": "sum(range(10**7))\nprint(2)\n" });
    const { attempt } = await project.fix(
      ["--with", "../edited.py"],
      [PYTHON, project.path("../bin/tool")],
    );
    expect(attempt.difference).toMatchObject({ expected: "1", actual: "2" });
  });

  test("as a diff of a module that never runs", async () => {
    const diff = "--- a/unused.py\n+++ b/unused.py\n@@ -1 +1 @@\n-x = 1\n+x = 2\n";
    const project = new Project({
      "main.py": "print(1)\n",
      "unused.py": "x = 1\n",
      "edit.diff": diff,
    });
    const { attempt } = await project.fix(["--with", "edit.diff"]);
    expect(attempt).toMatchObject({
      agrees: null,
      reason: "The program did not run the edited unused.py.",
    });
  });

  test("one that is not Python is never run", async () => {
    const attempt = await attemptAt("x = 1\nprint(x)\n", "print(x)", "print(x");
    expect(attempt).toMatchObject({ agrees: false, failure: expect.stringContaining("main.py:2") });
  });
});

describe.skipIf(!PYTHON)("with nothing to go by, the answer is unknown", () => {
  test.each([
    ["a program that prints nothing", "x = sum(range(10))\n"],
    [
      "random numbers that cannot be seeded",
      "import os\nprint('n =', 10)\nprint('total', int(os.urandom(3).hex(), 16) + 10000)\n",
    ],
  ])("%s", async (_, program) => {
    expect(await attemptAt(program, "10", "10 + 0")).toMatchObject({ agrees: null, kept: false });
  });
});

describe.skipIf(!PYTHON)("a right edit is kept", () => {
  test("despite random numbers, rounding, clocks and temporary names", async () => {
    const program = `import random, tempfile, time, uuid
import h5py, numpy as np
start = time.time()
def total(x):
    return sum(x)
x = np.random.default_rng().random(5000) + np.random.rand() + random.random()
${SLOW.replace("0.7", "2")}print(total(x), {"a", "b", "c"}, tempfile.mktemp(), uuid.uuid4().hex)
print(time.time() - start)
np.savez("out.npz", total=total(x), n=5000)
with h5py.File("out.h5", "w") as file:
    file["total"] = [total(x)]
`;
    const project = new Project({ "main.py": program });
    const edited = program.replace("sum(x)", "x.sum()").replace("time.sleep(2)", "pass");
    const { attempt, report } = await project.judge(edited);
    expect(attempt).toMatchObject({ agrees: true, kept: true });
    expect(attempt.compared).toEqual(["printed output", "the results of total()", "2 files"]);
    expect(attempt.largestDifference).toBeGreaterThan(0);
    expect(attempt.largestDifference).toBeLessThan(1e-13);
    expect(report.variants.map(({ id }) => id)).toEqual(["original", "patched"]);
    expect(project.read("main.py")).toBe(program);
  });

  test("in a pool's workers, from a folder of modules, with input from a pipe", async () => {
    const work = `def square(n):\n    ${SLOW.replace("0.7", "1.5")}    return n * n\n`;
    const project = new Project({
      "main.py": `import multiprocessing, sys
from pkg.work import square
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.map(square, [int(sys.stdin.read())]))
`,
      "pkg/work.py": work,
      "../edits/work.py": work.replace(/ +import.*\n/, ""),
    });
    const child = project.start(["--with", "../edits", "--write"]);
    child.stdin.end("12");
    const { attempt, report, stderr } = await endOf(child);
    expect(stderr).toContain("[144]");
    expect(attempt).toMatchObject({
      kept: true,
      compared: ["printed output", "the results of square()"],
    });
    expect(report.answer.patch).toContain("--- a/pkg/work.py");
    expect(project.read("pkg/work.py")).toBe(project.read("../edits/work.py"));
  });

  test("as a prediction, for a program too long to run", async () => {
    const program = `import time
def step(n):
    time.sleep(0.25)
    return n * n
open("result.txt", "w").write(str(sum(step(n) for n in range(100_000))))
`;
    const project = new Project({ "main.py": program, "result.txt": "from last week" });
    const { status, attempt, report } = await project.judge(
      program.replace("0.25", "0.005"),
      "--for",
      "1.5",
    );
    expect(status).toBe(0);
    expect(attempt).toMatchObject({ agrees: true, kept: true, predicted: true });
    expect(report.variants).toEqual([]);
    expect(project.read("result.txt")).toBe("from last week");
  });
});
