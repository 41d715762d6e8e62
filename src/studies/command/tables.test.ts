/** From a table or a tool's output to the advice. The expected values are worked out by hand. */
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { runStudy } from "../../../test/support/in-process";
import { linkFragment } from "../../session/links/share";
import { openLink } from "../../session/open-report";

const run = (text: string, columns = "") => runStudy({ times: text }, { columns });
const titles = ({ findings }) => findings.map(({ title }) => title);
const roles = ({ answer }) => answer.columns.map(({ role }) => role).join();
const advice = ({ findings }) => findings.find(({ rule }) => rule === "cores-to-request");

/** Efficiencies of 100, 96, 83 and 50%, so the third row is the one to ask for. */
const SECONDS = [600, 312, 180, 150];
const tableOf = (heading: string, row: (count: number, seconds: number, at: number) => unknown[]) =>
  [heading, ...SECONDS.map((seconds, at) => row(2 ** at, seconds, at).join())].join("\n");
const clock = (seconds: number) => new Date(1000 * seconds).toISOString().slice(11, 19);

describe("one program on 1 to 8 cores", () => {
  it.each([
    ["CPU,Time", "cores,wall-time", (n, t) => [n, t]],
    ["CPUs used,sec/iteration", "cores,wall-time", (n, t) => [n, t]],
    ["Job ID,Elapsed,Threads", "ignored,wall-time,threads", (n, t) => [70 + n, clock(t), n]],
    ["procs,CPU time", "cores,wall-time", (n, t) => [n, t]],
    ["cores,steps/s", "cores,rate", (n, t) => [n, 100 / t]],
    ["cores,Time / s", "cores,wall-time", (n, t) => [n, t]],
    ["cores,user,real", "cores,cpu-time,wall-time", (n, t) => [n, 590, t]],
    ["cores,t_min,t_avg,t_max", "cores,statistic,wall-time,statistic", (n, t) => [n, 1, t, 999]],
    ["cores,mean,median", "cores,statistic,wall-time", (n, t) => [n, 700, t]],
    ["cores,time", "cores,wall-time", (n, t) => [n, `${t} ± 2.5`]],
    ["cores,read (s),total (s)", "cores,ignored,wall-time", (n, t) => [n, 20, t]],
    ["cores,threads,time", "ignored,threads,wall-time", (n, t) => [64, n, t]],
    ["cores,cells per core,time", "cores,ignored,wall-time", (n, t) => [n, 800 / n, t]],
    ["cores,cells,cells/s", "cores,ignored,rate", (n, t) => [n, 100 * n, 1e4 / t]],
    [
      "cores,Wait time,Started,Finished,Run time",
      "cores,ignored,ignored,ignored,wall-time",
      (n, t) => [n, clock(n * 60), "09:00:00", clock(32_400 + t), clock(t)],
    ],
  ])("under %s", async (heading, expected, row) => {
    const report = await run(tableOf(heading, row));
    expect([roles(report), report.answer.cores]).toEqual([expected, 4]);
  });

  it("is read alike in any order of columns and rows", async () => {
    const rows = tableOf("Nodes,MPI ranks,Threads,Wall (s),Speed-up,Notes", (n, t) => [
      n,
      2 * n,
      8,
      t,
      600 / t,
      "ok",
    ])
      .split("\n")
      .map((line) => line.split(","));
    const order = (length: number) =>
      fc.shuffledSubarray([...Array(length).keys()], { minLength: length });
    const property = fc.asyncProperty(order(6), order(4), async (across, down) => {
      const lines = [0, ...down.map((at) => at + 1)].map((row) =>
        across.map((at) => rows[row][at]),
      );
      expect(advice(await run(lines.join("\n"))).title).toBe(
        "Ask for 64 cores, as 8 ranks of 8 threads on 4 nodes",
      );
    });
    await fc.assert(property, { numRuns: 15 });
  });

  it("leaves out a run that failed", async () => {
    const { answer, caveats } = await run(
      "cores,time,State\n1,60,COMPLETED\n2,31,COMPLETED\n4,2,FAILED",
    );
    expect(answer.cores).toBe(2);
    expect(caveats).toContain("Left out, for having failed: 1 run.");
  });

  it("gives a rate's time for one unit of work", async () => {
    const { answer } = await run("cores,ns/day\n1,2\n2,4");
    expect(answer.programs[0].points.map(({ seconds }) => seconds[0])).toEqual([43_200, 21_600]);
  });
});

describe("advice in the table's own unit", () => {
  it.each([
    ["Nodes,time", (n, t) => [n, t], null, "4 nodes", "nodes=4"],
    ["GPUs,time", (n, t) => [n, t], null, "4 GPUs", "gpus=4"],
    ["nodes,GPUs per node,time", (n, t) => [n, 2, t], null, "8 GPUs, on 4 nodes", "nodes=4 gpus=8"],
    [
      "nodes,cores/node,time",
      (n, t) => [n, 24, t],
      96,
      "96 cores, on 4 nodes",
      "nodes=4 ntasks=96 cpus-per-task=1",
    ],
    [
      "ntasks,cpus-per-task,time",
      (n, t) => [n, 6, t],
      24,
      "24 cores, as 4 ranks of 6 threads",
      "ntasks=4 cpus-per-task=6",
    ],
    [
      "cores,GPUs,time",
      (n, t) => [n, 1, t],
      4,
      "4 cores, with 1 GPU",
      "ntasks=1 cpus-per-task=4 gpus=1",
    ],
  ])("%s", async (heading, row, cores, what, options) => {
    const report = await run(tableOf(heading, row));
    const { title, fix } = advice(report);
    const asked = fix.match(/(?<=#SBATCH --).*/g).join(" ");
    expect([report.answer.cores, title, asked]).toEqual([cores, `Ask for ${what}`, options]);
    expect((await openLink(`#${await linkFragment(report, "short")}`)).findings).toEqual(
      report.findings,
    );
  });

  it("takes the fastest layout of each count, and compares the layouts of one count", async () => {
    const grid = await run("ranks,threads,time\n1,1,80\n1,2,60\n2,1,42\n2,2,40");
    expect(advice(grid).title).toBe("Ask for 2 cores, as 2 ranks of 1 thread");
    const { answer } = await run("ranks,threads,time\n4,1,80\n2,2,60");
    expect(answer.programs.map(({ label }) => label)).toEqual([
      "4 ranks of 1 thread",
      "2 ranks of 2 threads",
    ]);
  });
});

describe("a curve that is no sweep of one problem", () => {
  it.each([
    ["cores,atoms,time\n1,5k,40\n4,20k,44\n16,80k,50", "info", "is 80% efficient on 16 cores"],
    [
      "ranks,grid,time\n1,32^3,40\n8,64^3,44\n64,128x128x128,50",
      "info",
      "is 80% efficient on 64 cores",
    ],
    ["GPUs,rows per GPU,steps/s\n1,900,10\n8,900,5", "medium", "is only 50% efficient on 8 GPUs"],
  ])("is weak scaling: %j", async (text, severity, words) => {
    const { findings, answer } = await run(text);
    expect(findings).toMatchObject([{ severity, title: `In weak scaling, the program ${words}` }]);
    expect(answer.cores).toBeNull();
  });

  it("takes a size for the side of a cube where that fits, and else judges nothing", async () => {
    const cube = await run("cores,N,time\n1,100,40\n8,200,50", "N:size");
    expect(titles(cube)).toEqual(["In weak scaling, the program is 80% efficient on 8 cores"]);
    expect(cube.caveats.join()).toContain("the cube of the size");
    const odd = await run("cores,N,time\n1,100,40\n8,130,50", "N:size");
    expect(titles(odd)).toEqual([expect.stringContaining("Cannot tell")]);
  });

  it("is doubted where one step gains far too much, but not where caches could explain it", async () => {
    const report = await run("cores,time\n1,100\n8,20\n16,18\n32,3");
    expect(report.findings).toMatchObject([
      { rule: "superlinear", evidence: expect.stringContaining("failed") },
    ]);
    expect(report.answer.cores).toBeNull();
    expect((await run("cores,time\n1,100\n2,46\n4,20")).answer.cores).toBe(4);
  });
});

describe("a table with two readings", () => {
  it.each([
    ["cores,N,time\n1,100,9\n2,126,9.5\n4,159,10", '"N" could be size', "N:ignored", 1],
    [
      "cores,mesh,time\n1,coarse,9\n4,fine,10",
      '"mesh" could be size or ignored',
      "mesh:ignored",
      1,
    ],
    ["cores,score\n1,10\n2,19\n4,22", '"score" could be rate', "2:rate", 2],
    ["nodes,cores,time\n1,8,90\n2,8,46", '"cores" could be count per node', "cores=per node", 16],
    ["1 60 61\n2 61 31\n4 63 25", "column 2 could be", "cores,cpu-time,wall-time", 2],
    [
      "threads,user,sys\n1,60,1\n2,61,1",
      '"user" could be CPU time',
      "user:wall-time,sys:ignored",
      1,
    ],
    ["Threads per block,Time\n64,9\n128,5", "could be cores or name", "1:name", null],
    ["tasks,time\n100,1.1\n1000,10.5", '"tasks" could be size or ranks', "size", null],
    [
      "cores,Render time,Save time\n1,9,2\n2,5,2",
      '"Render time" could be',
      ",wall-time,ignored",
      2,
    ],
    ["cores,MB/s,latency (ms)\n1,90,9\n4,350,10", "could be ignored or wall time", "3:ignored", 4],
    ["Kerne,Zeit (s)\n1,60\n2,31", '"Kerne" could be cores', "cores", 2],
  ])("is asked about, and then read as told: %j", async (text, question, columns, cores) => {
    await expect(runStudy({ times: text }, {}, "command")).rejects.toThrow(question);
    expect((await runStudy({ times: text }, { columns }, "command")).answer.cores).toBe(cores);
  });

  it.each([
    ["cores,walltime,name", 'fits no column. The columns are "cores", "time"'],
    ["time:speed", '"speed" is no role'],
    ["cores,ignored", "no column holds times"],
  ])("refuses the roles %s", async (columns, message) => {
    await expect(run("cores,time\n1,4\n2,2", columns)).rejects.toThrow(message);
  });
});

describe("what time prints", () => {
  it.each(
    Object.entries({
      bash: (n, t) =>
        `$ time ./md --threads ${n}\ndone in 9 steps\n\nreal\t${t / 60 - ((t / 60) % 1)}m${t % 60},000s\nuser\t9m50,000s\nsys\t0m10,000s`,
      posix: (n, t) => `== ${n} cores ==\nreal ${t}.00\nuser 590.00\nsys 10.00`,
      "captions below": (n, t) => `real ${t}.00\nuser 590.00\nsys 10.00\nthat was ${n} cores`,
      zsh: (n, t) =>
        `OMP_NUM_THREADS=${n} ./md  590.00s user 10.00s system 99% cpu ${clock(t).slice(3)}.00 total`,
      csh: (n, t) =>
        `make -j${n}\n590.000u 10.000s ${clock(t).slice(3)}.00 99.0%\t0+0k 0+0io 0pf+0w`,
      bsd: (n, t) => `${n} threads\n   ${t}.00 real   590.00 user   10.00 sys`,
      gnu: (n, t) =>
        `${n} cpus\n590.00user 10.00system ${clock(t).slice(3)}.00elapsed 99%CPU (0avgtext+0avgdata 900maxresident)k\n0inputs+0outputs (0major+97minor)pagefaults 0swaps`,
      ipython: (n, t) =>
        `n_workers=${n}\nCPU times: user 9min 50s, sys: 10 s, total: 10min\nWall time: ${t} s`,
    }),
  )("in %s", async (_, block) => {
    const { answer } = await run(SECONDS.map((seconds, at) => block(2 ** at, seconds)).join("\n"));
    expect(answer.programs).toMatchObject([
      { points: SECONDS.map((t, at) => ({ cores: 2 ** at, seconds: [t], cpuSeconds: 600 })) },
    ]);
  });

  const VERBOSE = `\tCommand being timed: "./fit data"
\tUser time (seconds): 140.25
\tSystem time (seconds): 1.25
\tPercent of CPU this job got: 188%
\tElapsed (wall clock) time (h:mm:ss or m:ss): 1:15.00
\tMaximum resident set size (kbytes): 2048
\tExit status: 0`;

  it("with -v, of one run, unless it failed", async () => {
    expect((await run(VERBOSE)).answer.programs[0].points).toMatchObject([
      { seconds: [75], cpuSeconds: 141.5, peakBytes: 2 ** 21 },
    ]);
    await expect(run(`Command exited with non-zero status 1\n${VERBOSE}`)).rejects.toThrow(
      "ended well",
    );
  });
});

describe("hyperfine", () => {
  const result = (command: string, mean: number, parameters?: object) => ({
    command,
    mean,
    user: 1,
    system: 0,
    times: [0.99, 1, 1.01, 1, 1].map((noise) => noise * mean),
    exit_codes: [0, 0, 0, 0, 0],
    parameters,
  });
  const json = (results: object[]) => JSON.stringify({ results }, null, 2);

  it.each([
    json([result("old", 0.9), result("new", 0.3)]),
    "command,mean,stddev,median,user,system,min,max\nold,0.9,0.01,0.9,1,0,0.8,1\nnew,0.3,0.01,0.3,1,0,0.2,0.4",
    "| Command | Mean [ms] | Min [ms] | Max [ms] | Relative |\n|:---|---:|---:|---:|---:|\n| `old` | 900.0 ± 1.1 | 800.0 | 999.0 | 3.00 ± 0.02 |\n| `new` | 300.0 ± 0.6 | 200.0 | 400.0 | 1.00 |",
    "Benchmark 1: old\n  Time (mean ± σ):  900.0 ms ±  1.0 ms  [User: 1.0 s, System: 0.0 ms]\nBenchmark 2: new\n  Time (mean ± σ):  300.0 ms ±  1.0 ms  [User: 1.0 s, System: 0.0 ms]",
  ])("compares two commands: %#", async (text) => {
    expect(titles(await run(text))).toEqual([
      expect.stringMatching(/“new” is (likely )?3.0× faster/),
    ]);
  });

  it("reads a scan of two commands, and keeps their arguments out of a link", async () => {
    const results = SECONDS.flatMap((seconds, at) => [
      result(`./a secret -t ${2 ** at} 1`, seconds, { threads: String(2 ** at) }),
      result(`./b secret -t ${2 ** at} 1`, 600, { threads: String(2 ** at) }),
    ]);
    const report = await run(json(results));
    expect(report.answer.programs).toMatchObject([
      { label: "./a secret -t N 1", coresToRequest: 4 },
      { label: "./b secret -t N 1", coresToRequest: 1 },
    ]);
    expect(JSON.stringify(await openLink(`#${await linkFragment(report, "full")}`))).not.toContain(
      "secret",
    );
  });

  it("is refused when cut short", async () => {
    await expect(run(json([result("a", 1)]).slice(0, -20))).rejects.toThrow("cut short");
  });
});
