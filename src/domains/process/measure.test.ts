import { spawnSync } from "node:child_process";
import { describe, expect, it } from "vitest";
import { checkAnswers } from "./agreement";
import { planOf } from "./plan";
import { allowedCpus, busySeconds } from "./run/cpus";
import { librariesIn } from "./run/loaded";
import { Output, timingIn } from "./run/output";
import { parsePs } from "./run/processes";
import { childSeconds, underTimes } from "./run/shell-times";
import { sweep, type Slot } from "./sweep";

describe("timings in a program's output", () => {
  it.each([
    ["SVD took 50 seconds", "SVD", 50],
    ["Matrix product took 1.5e-2s (n=3).", "Matrix product", 0.015],
    ["load: 250 ms", "load", 0.25],
    ["elapsed=2m3.5s", "elapsed", 123.5],
    ["Training finished in 46:27", "Training", 2787],
    ["fit took 0:01:02.500000", "fit", 62.5],
    ["fit took 1,5 s", "fit", 1.5],
    ["fit took 1 hour 2 minutes", "fit", 3720],
    ["2026-01-02 10:11:12,345 INFO - \x1b[1mSVD\x1b[0m took 2 s", "SVD", 2],
    ["[12:00:01] 2D FFT took 2 s", "2D FFT", 2],
    ["reading /home/me/cohort.vcf took 3 s", "reading …", 3],
    ["reading cohort.vcf took 3 s", "reading …", 3],
  ])("reads %j", (line, name, seconds) => {
    expect(timingIn(line)).toEqual({ name, seconds });
  });

  it.each([
    "loss: 0.25",
    "started: 12:30",
    "speed: 5 m/s",
    "step took 5 samples",
    "rate: 3 s/it",
    `x: ${"1s".repeat(140)}/`,
  ])("passes over %j", (line) => expect(timingIn(line)).toBeNull());

  it("adds up repeats, however the output is cut into pieces", () => {
    const output = new Output(true);
    for (const piece of "step took 1 s\r\nstep took 2 s\nend: 4 s\n") output.add(piece);
    expect([...output.timings]).toEqual([
      ["step", 3],
      ["end", 4],
    ]);
  });
});

describe("the plan", () => {
  it("doubles up to the allotment, and compares commands on all of it", () => {
    expect(planOf(["a"], {}, 6).counts).toEqual([1, 2, 4, 6]);
    expect(planOf(["a", "x", "--vs", "b"], { names: "old, new" }, 6)).toMatchObject({
      counts: [6],
      commands: [
        { label: "old", argv: ["a", "x"] },
        { label: "new", argv: ["b"] },
      ],
    });
  });

  it("leaves a command its own --vs when it is given one name", () => {
    expect(planOf(["a", "--vs", "b"], { names: "mine" }, 1).commands[0].argv).toHaveLength(3);
  });

  it.each([
    [[], {}, "A command is missing"],
    [["a", "--vs"], {}, "A command is missing"],
    [["a"], { cores: "1,two" }, 'not "two"'],
    [["a"], { cores: "0" }, "from 1 to"],
    [["a"], { samples: "1.5" }, "--samples"],
    [["a"], { names: "x,y" }, "2 names for 1 command"],
    [["a", "--vs", "b"], { names: "x,x" }, "a different name"],
  ])("refuses %j with %j", (words, options, message) => {
    expect(() => planOf(words, options, 2)).toThrow(message);
  });
});

describe("the sweep", () => {
  async function simulate(secondsOnOne: number, samples: number, failAt = Infinity, decidesAt = 0) {
    const [order, predictions]: number[][] = [[], []];
    const run = async ({ cores }: Slot) => {
      const sample = {
        seconds: secondsOnOne / cores,
        cpuSeconds: secondsOnOne,
        libraries: [],
        timings: new Map(),
        leftovers: [],
      };
      return { sample: order.push(cores) === failAt ? null : sample, ending: "", lastLines: [] };
    };
    const plan = {
      commands: [{ label: "x", argv: ["x"] }],
      counts: [1, 2, 4],
      samples,
      mayAddRounds: true,
    };
    const { slots, stopped } = await sweep(plan, {
      run,
      isUndecided: ([first]) => first.samples.length < decidesAt,
      progress: ({ secondsLeft }) => predictions.push(secondsLeft),
    });
    return { order, predictions, kept: slots.map((slot) => slot.samples.length), stopped };
  }

  it("warms up, then goes back and forth, and foresees its length from the first run", async () => {
    const { order, kept, predictions } = await simulate(4, 2);
    expect(order).toEqual([4, 4, 2, 1, 1, 2, 4]);
    expect(kept).toEqual([2, 2, 2]);
    expect(predictions).toEqual([14, 13, 11, 7, 3, 1, 0]);
  });

  it("wastes no run of a long program", async () => {
    expect((await simulate(400, 2)).order).toHaveLength(6);
    expect((await simulate(4, 1)).order).toEqual([4, 2, 1]);
  });

  it.each([
    ["it decides", 1, 8, 10],
    ["it has three times the samples", 1, Infinity, 15],
    ["a minute is spent", 10, Infinity, 8],
  ])("samples on until %s", async (_, seconds, decidesAt, kept) => {
    expect((await simulate(seconds, 5, Infinity, decidesAt)).kept).toEqual([kept, kept, kept]);
  });

  it("stops at a failure, which is never a sample", async () => {
    expect(await simulate(4, 2, 3)).toMatchObject({
      kept: [1, 0, 0],
      stopped: { slot: { cores: 2 } },
    });
  });
});

describe("the output on four cores, beside that on one", () => {
  function check(...runs: string[][]) {
    const command = { label: "x", argv: ["x"] };
    const slots = runs.map((texts, index) => ({
      command,
      cores: 4 ** index,
      samples: [],
      outputs: texts.map((text) => ({ text, isDigest: false })),
    }));
    const { agrees, excuse } = checkAnswers(slots).get(slots[1]) ?? {};
    return excuse ?? agrees;
  }

  it.each([
    ["Using 1 thread\nsum 12", "Using 4 threads\nsum 12", true],
    ["a 1\nb 2", "b 2\na 1", true],
    ["worker 0: 8 jobs\nsum 12", "worker 0: 2 jobs\nworker 1: 6 jobs\nsum 12", "set-up"],
    ["worker 0: 8 jobs\nsum 12", "worker 0: 2 jobs\nworker 1: 6 jobs\nsum 11", false],
    ["threads=1 sum=12", "threads=4 sum=48", false],
    ["result 1", "result 4", false],
    ["1 core, process 1 of 9\na\nb", "4 cores, process 1 of 9\nb\na", true],
    ["", "", undefined],
  ])("%j and %j", (one, four, expected) => expect(check([one, one], [four, four])).toBe(expected));

  it("is not called wrong on the word of one run", () => {
    expect(check(["5"], ["6"])).toBe("one run");
    expect(check(["5", "5"], ["5", "6"])).toBe("some runs");
  });
});

describe("what the system tells", () => {
  it.skipIf(process.platform === "win32")("has a shell count a grandchild's CPU time", () => {
    const spin = "while (process.cpuUsage().user + process.cpuUsage().system < 15e4);";
    const [shell, ...args] = underTimes([
      "sh",
      "-c",
      '"$0" -e "$1"; exit 3',
      process.execPath,
      spin,
    ]);
    const { status, output } = spawnSync(shell, args, {
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    });
    expect(status).toBe(3);
    expect(childSeconds(String(output[3]))).toBeGreaterThan(0.12);
    expect(childSeconds("0m0,001s 0m0,002s\n1m2,500s 0m0,250s\n")).toBe(62.75);
  });

  it("takes a thread of each core before any second thread, and idle cores first", () => {
    const read = (path: string) => {
      const cpu = /cpu(\d)/.exec(path)?.[1];
      return cpu ? `core ${Number(cpu) >> 1}` : "Name:\tnode\nCpus_allowed_list:\t0-3,6\n";
    };
    const cpus = allowedCpus((cpu) => cpu < 2, read);
    expect(cpus.map(({ id }) => id)).toEqual([2, 6, 0, 3, 1]);
    expect(cpus.filter(({ isSibling }) => isSibling)).toHaveLength(2);
  });

  it("counts neither idling nor waiting for a disk as busy", () => {
    const stat = "cpu  9 9 9 9 9 9 9 9\ncpu0 100 20 30 5000 700 4 6 40 0 0\n";
    expect([...busySeconds(() => stat)]).toEqual([[0, 2]]);
  });

  it("finds a command's tree in a listing from ps", () => {
    const listing =
      "1 0 1 900 9:59.00 Ss\n50 1 50 100 0:01.25 S\n51 50 51 200 1-00:00:02 R+\n60 1 60 5 0:00.00 R\n";
    expect(parsePs(listing, 50)).toMatchObject([
      { pid: 50, cpuSeconds: 1.25, bytes: 102_400, readyThreads: 0 },
      { pid: 51, cpuSeconds: 86_402, readyThreads: 1 },
    ]);
  });

  it("names the BLAS that is loaded, not the folder that it is in", () => {
    const maps =
      "7f00 r-xp /envs/mkl/numpy.libs/libscipy_openblas64_-56d6.so\n7f10 r-xp /lib/libc.so.6\n";
    expect(librariesIn(maps)).toEqual(["OpenBLAS"]);
  });
});
