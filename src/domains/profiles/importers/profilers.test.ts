/** Lines, and the profilers whose files are best tested by example. */
import { describe, expect, test } from "vitest";
import { runStudy } from "../../../../test/support/in-process";
import * as write from "../../../../test/support/profilers";
import { call, type Call } from "../../../../test/support/programs";
import { readProfile } from "../../../../test/support/read-profile";
import type { Answer } from "../answer";

const round = (value: number) => Number(value.toPrecision(6));
const rowsOf = ({ functions }: Answer) =>
  Object.fromEntries(
    functions.map(({ name, self, total, calls }) => [name, [round(self), round(total), calls]]),
  );
const linesOf = ({ lines = [], unit }: Answer) =>
  lines.map(
    ({ file, line, seconds }) =>
      `${file}:${line} ${round(unit === "s" ? 1000 * seconds : seconds)}`,
  );

const folded =
  (format: (frame: { name: string; file: string; line: number }) => string) => (root: Call) =>
    write
      .samplesOf(root)
      .map(({ frames, self }) => `${frames.map(format).join(";")} ${self}\n`)
      .join("");

function pySpy(root: Call): string {
  const samples = write.samplesOf(root);
  const frames = samples.flatMap((sample) => sample.frames);
  const profile = {
    type: "sampled",
    unit: "milliseconds",
    samples: samples.map((sample) => sample.frames.map((frame) => frames.indexOf(frame))),
    weights: samples.map(({ self }) => self),
  };
  return JSON.stringify({ exporter: "py-spy@0.4.1", shared: { frames }, profiles: [profile] });
}

test.each(
  Object.entries({
    "py-spy's speedscope": pySpy,
    "py-spy's folded stacks": folded(({ name, file, line }) => `${name} (${file}:${line})`),
    "Python's folded stacks": folded(({ name, file, line }) => `${file}:${name}:${line}`),
    Rprof: write.rprofProfile,
    Julia: write.juliaProfile,
    perf: write.perfProfile,
    pprof: write.pprofProfile,
    Firefox: write.firefoxProfile,
    Callgrind: write.callgrindProfile,
  }),
)(
  "in %s, a line has its libraries' time, but not that of the user's other functions",
  async (_, profileOf) => {
    const sorting = call("/usr/lib/sort.py:order", 1, 40_000, call("/job/a.py:key", 3, 10_000));
    const { answer } = await readProfile(
      profileOf(call("/job/b.py:main", 1, 2000, call("/job/c.py:load", 1, 7000), sorting)),
    );
    expect(linesOf(answer)).toEqual([
      "/job/b.py:11 40",
      "/job/a.py:5 30",
      "/job/c.py:5 7",
      "/job/b.py:5 2",
    ]);
    expect(answer.functionCount).toBe(4);
  },
);

test("speedscope's lines of definition are not taken for the lines that ran", async () => {
  const profile = pySpy(call("a.py:main", 1, 2000)).replace("py-spy@0.4.1", "pyinstrument");
  expect((await readProfile(profile)).answer.lines).toBeUndefined();
});

describe("advice", () => {
  const parts = ["forces", "energy", "pressure"].map((name) =>
    call(`m.c:${name}`, 1, 1000, call("m.c:append", 2, 90_000)),
  );
  const repeating = call("m.c:main", 1, 1000, call("m.c:step", 5, 1000, ...parts));

  test.each([write.rprofProfile, write.juliaProfile, write.perfProfile, write.callgrindProfile])(
    "from %O holds nothing of Python",
    async (profileOf) => {
      const { findings } = await readProfile(profileOf(repeating));
      expect(findings.length).toBeGreaterThan(0);
      expect(JSON.stringify(findings)).not.toMatch(/python|numba|numpy|cProfile|JavaScript|```/i);
    },
  );
});

test("Rprof's appended runs have their own intervals, and a last line may be cut", async () => {
  const text =
    'sample.interval=20000\n"my fit" "run" \nsample.interval=5000\n"[.data.frame" "run" \n"my f';
  const { answer } = await readProfile(text);
  expect(rowsOf(answer)).toEqual({
    "my fit": [0.02, 0.02, null],
    "[.data.frame": [0.005, 0.005, null],
    run: [0, 0.025, null],
  });
});

describe("Julia", () => {
  test("names and paths that were cut in several ways are one function, and sleep is left out", async () => {
    const { answer, caveats } = await readProfile(`
  ╎90 @Base/task.jl:1228; wait()
90╎ 90 @Base/task.jl:1216; poptask(W::Base.Intrusive…
  ╎50 …/model/src/heat.jl:3; integrate_all(u::Vector{Fl…
20╎ 50 …l/src/heat.jl:9; integrate_a…
  ╎ +1 30 …rc/heat.jl:12; flux`);
    expect(rowsOf(answer)).toEqual({ integrate_all: [20, 50, null], flux: [30, 30, null] });
    expect(caveats).toEqual(["Left out: 90 samples of threads that slept."]);
  });

  test("a flat listing adds up each function's lines", async () => {
    const { answer } = await readProfile(` Count  Overhead File         Line Function
 =====  ======== ====         ==== ========
    70        70 @Base/float.jl  495 +
    60         5 /my job/a.jl    3 relax!(u::Vector{Float64})
    25        10 /my job/a.jl    4 relax!(u::Vector{Float64})`);
    expect(rowsOf(answer)).toEqual({ "+": [70, 70, null], "relax!": [15, 85, null] });
  });
});

describe("perf script", () => {
  test("without stacks, of cycles on two kinds of core beside another event", async () => {
    const { answer, caveats } = await readProfile(`# ========
   a.out  41 [000] 5.000100:     300 cpu_core/cycles:Pu/:      401a2b f(int, char*) const+0x1b (/job/a.out)
   a.out  41 [001] 5.000200:     900 cache-misses:u:      401a2b g+0x2 (/job/a.out)
   a.out  42 [009] 5.000300:     100 cpu_atom/cycles/P:  ffffffff81000e46 [unknown] ([unknown])`);
    expect(answer).toMatchObject({ unit: "none", quantity: "cycles", total: 400 });
    expect(answer.functions[0]).toMatchObject({
      name: "f(int, char*) const",
      file: "/job/a.out",
      self: 300,
    });
    expect(caveats[0]).toBe('Read: cycles. Left out: "cache-misses".');
  });

  test.each(["app 71", "app 71/72 9.000100:"])(
    "with only the fields of %s counts samples",
    async (heading) => {
      const { answer } = await readProfile(
        `${heading} \n\t    4a1f f\n\t    4b00 main\n\n`.repeat(3),
      );
      expect([answer.unit, rowsOf(answer)]).toEqual([
        "samples",
        { f: [3, 3, null], main: [0, 3, null] },
      ]);
    },
  );

  test("threads that ran at once have the wall time of one", async () => {
    const samples = [7, 8].flatMap((tid) =>
      [0, 1, 2].map((at) => `app ${tid} 9.${at}00000: 100000000 task-clock: 4a1f f+0x1 (/app)\n`),
    );
    expect((await readProfile(samples.join(""))).answer).toMatchObject({ total: 0.6, wall: 0.3 });
  });
});

test("Callgrind's numbered names, inlined files and counts of instructions", async () => {
  const { answer } = await readProfile(`# callgrind format
events: Ir
ob=(1) /job/a
fl=(1) a.c
fn=(1) main
3 10
fi=(2) inline.h
+4 5
fe=(1)
cob=(2) /usr/lib/libm.so.6
cfi=(3) ./math/exp.c
cfn=(2) exp
calls=4 1
4 80

ob=(2)
fl=(3)
fn=(2)
1 80`);
  expect(rowsOf(answer)).toEqual({ exp: [80, 80, 4], main: [15, 95, 1] });
  expect([answer.quantity, ...linesOf(answer)]).toEqual([
    "instructions",
    "a.c:4 80",
    "a.c:3 10",
    "inline.h:7 5",
  ]);
});

test("in Callgrind, a function that begins with a header's code is still the user's", async () => {
  const { answer } = await readProfile(
    "events: Ir\nfl=/usr/include/vector\nfn=norm()\n9 1\nfi=a.cpp\n4 80\n",
  );
  expect([answer.functions[0].file, ...linesOf(answer)]).toEqual(["a.cpp", "a.cpp:4 80"]);
});

describe("gprof", () => {
  const FLAT = `  %   cumulative   self              self     total
 time   seconds   seconds    calls  ms/call  ms/call  name
 75.00      3.00     3.00     2000     1.50     1.50  Grid::at(int, int)
 20.00      3.80     0.80       10    80.00   380.00  sweep
  5.00      4.00     0.20                             main
`;
  const GRAPH = `index % time    self  children    called     name
                                                 <spontaneous>
[1]    100.0    0.20    3.80                 main [1]
                0.80    3.00      10/10          sweep [2]
-----------------------------------------------
                0.80    3.00      10/10          main [1]
[2]     95.0    0.80    3.00      10         sweep [2]
                3.00    0.00    2000/2000        Grid::at(int, int) [3]
-----------------------------------------------
                3.00    0.00    2000/2000        sweep [2]
[3]     75.0    3.00    0.00    2000         Grid::at(int, int) [3]
`;
  test.each([
    [FLAT, [0.2, 0.2, null], 0],
    [GRAPH, [0.2, 4, 1], 2],
    [FLAT + GRAPH, [0.2, 4, 1], 2],
  ])("reads either table, or both (%#)", async (text, main, edges) => {
    const { answer } = await readProfile(text);
    expect(rowsOf(answer)).toEqual({
      "Grid::at(int, int)": [3, 3, 2000],
      sweep: [0.8, 3.8, 10],
      main,
    });
    expect(answer.edges ?? []).toHaveLength(edges);
  });
});

test("Scalene's shares become seconds, and lines outside functions are the top level", async () => {
  const row = (line: string, lineno: number, python: number) => ({
    line,
    lineno,
    n_cpu_percent_python: python,
    n_cpu_percent_c: 10,
    n_sys_percent: 5,
  });
  const files = {
    "a.py": { functions: [row("fit", 1, 55)], lines: [row("  x", 2, 55), row("y", 9, 5)] },
  };
  const { answer } = await readProfile(JSON.stringify({ elapsed_time_sec: 4, files }));
  expect(rowsOf(answer)).toEqual({ fit: [2.8, 2.8, null], "<module>": [0.8, 0.8, null] });
  expect([answer.total, ...linesOf(answer)]).toEqual([4, "a.py:2 2800", "a.py:9 800"]);
});

test("line_profiler's time in a listed callee counts once", async () => {
  const heading = "Line #      Hits         Time  Per Hit   % Time  Line Contents";
  const { answer } = await readProfile(`Timer unit: 1e-09 s

Total time: 3 s
File: a.py
Function: Model.fit at line 1
${heading}
     2   1000000        3e+09   3000.0    100.0      x += 1
Total time: 4 s
File: a.py
Function: main at line 5
${heading}
     6         1 3500000000.0    4e+09     87.5      save(model.fit())
     7         1  500000000.0    5e+08     12.5      plot()  # after fit()`);
  expect(rowsOf(answer)).toEqual({ "Model.fit": [3, 3, null], main: [1, 4, null] });
  expect(linesOf(answer)).toEqual(["a.py:2 3000", "a.py:6 500", "a.py:7 500"]);
});

test("PyTorch's table with a GPU, memory and shapes gives the host's times", async () => {
  const { answer, caveats } = await readProfile(`
Name  Self CPU %  Self CPU  CPU total %  CPU total  CPU time avg  Self CUDA  Self CUDA %  CUDA total  CUDA time avg  CPU Mem  Self CPU Mem  # of Calls  Input Shapes
aten::mm  50.00%  1.000s  60.00%  1.200s  120.000ms  3.000s  100.00%  3.000s  300.000ms  1.50 Mb  0 b  10  [[2, 3], [3, 4]]
aten::mm  10.00%  200.000ms  10.00%  200.000ms  40.000ms  0.000us  0.00%  0.000us  0.000us  -8 B  0 B  5  [[9, 9], [9, 9]]
void gemm<float, 4>(int)  0.00%  0.000us  0.00%  0.000us  0.000us  3.000s  100.00%  3.000s  300.000ms  0 b  0 b  10  []
Self CPU time total: 2.000s
Self CUDA time total: 3.000s`);
  expect([answer.total, rowsOf(answer)]).toEqual([2, { "aten::mm": [1.2, 1.4, 15] }]);
  expect(caveats[0]).toContain("Its kernels took 3.00 s");
});

test("Python's sampled pstats are merged over their lines, and count no calls", async () => {
  // marshal.dumps({("a.py", 3, "f"): (30, 30, 0.03, 0.03, {("a.py", 9, "main"): 30}),
  //   ("a.py", 4, "f"): (10, 10, 0.01, 0.01, {("a.py", 9, "main"): 10}),
  //   ("a.py", 9, "main"): (5, 45, 0.005, 0.045, {}), ("__sampled__",): True})
  const { answer } = await readProfile(
    Buffer.from(
      "e6kD+gRhLnB56QMAAADaAWYpBekeAAAAcgQAAADnuB6F61G4nj9yBQAAAHupA3IBAAAA6QkAAADaBG1haW5yBAAAADCpA3IBAAAA6QQAAAByAwAAACkF6QoAAAByCwAAAOd7FK5H4XqEP3IMAAAAe3IGAAAAcgsAAAAwcgYAAAApBekFAAAA6S0AAADnexSuR+F6dD/nCtejcD0Kpz97MKkB2gtfX3NhbXBsZWRfX1Qw",
      "base64",
    ),
  );
  expect(rowsOf(answer)).toEqual({ f: [0.04, 0.04, null], main: [0.005, 0.045, null] });
  expect(linesOf(answer)).toEqual(["a.py:3 30", "a.py:4 10", "a.py:9 5"]);
});

test.each([
  ["a;b 5 7\na;c 1 2\n", "two profiles, of 6 and 9 samples"],
  [
    write.pprofProfile(call("a.go:f", 1, 1000), ["inuse_space", "bytes"]),
    'counts "inuse_space", not time',
  ],
  [write.pprofProfile(call("a.go:f", 1, 1000)).slice(0, -2), "cut short or damaged"],
  [
    'sample.interval=1000\n"f" \nf g\n"f" \n',
    "run, line 3: a stack must be a list of quoted names",
  ],
  ["events: Ir\nfn=(4)\n1 2", "run, line 2: fn=(4) was never given a name"],
  [
    '<?xml version="1.0"?><svg><text>/bin/py-spy record -o a.svg</text></svg>',
    "py-spy record --format speedscope",
  ],
  [
    "Recorded: 10:00:00  Samples:  9\n /_/ Duration: 1.0\n1.0 main  a.py:1",
    "pyinstrument -r speedscope",
  ],
  ["PERFILE2h\0\0\0\0", "perf script"],
])("what cannot be read is refused with its cause (%#)", (content, message) =>
  expect(runStudy({ run: content })).rejects.toThrow(message),
);

test("numbers that tell stacks apart are not a second count", async () => {
  expect((await readProfile("a;step 1 30\na;step 2 40\n")).answer.total).toBe(70);
});
