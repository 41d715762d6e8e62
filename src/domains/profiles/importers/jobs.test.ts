import { describe, expect, it } from "vitest";
import { runStudy } from "../../../../test/support/in-process";

async function judge(...lines: string[]) {
  const { answer, findings } = await runStudy({ "job.txt": `${lines.join("\n")}\n` });
  return {
    jobs: (answer as { jobs: object[] }).jobs,
    said: findings.map(({ severity, rule, title }) => `${severity} ${rule}: ${title}`).join("\n"),
  };
}

const HEADER = "JobID|State|AllocCPUS|TotalCPU|Elapsed";

describe("a Slurm job whose CPU time may be missing", () => {
  it.each([
    ["still running", "7|RUNNING|8|00:10:00|05:00:00"],
    ["time limit", "7|TIMEOUT|8|00:02.100|05:00:00"],
    ["was killed", "7|CANCELLED by 501|8|00:02.100|05:00:00"],
    ["was killed", "7|OUT_OF_ME+|8|00:05:00|05:00:00"],
    ["was killed", "7|FAILED|8|00:02.100|05:00:00\n7.0|CANCELLED|8|00:02.000|04:00:00"],
    ["not recorded", "7|COMPLETED|8|10:00.000|05:00:00\n7.1|COMPLETED|8|00:00:00|04:00:00"],
  ])("gets no advice: %s", async (why, rows) => {
    const { jobs, said } = await judge(HEADER, rows);
    expect(jobs).toMatchObject([{ cpuEfficiency: null }]);
    expect(said).toMatch(new RegExp(`^info cpu-time-unknown: .*${why}.*$`));
  });

  it("is judged after a kill only if the polled time shows that none was lost", async () => {
    const killed = (polled) =>
      judge(
        `${HEADER}|AveCPU`,
        `7|CANCELLED|4|00:36.000|01:00:00|\n7.batch|CANCELLED|4|00:36.000|01:00:00|${polled}`,
      );
    expect((await killed("00:00:35")).jobs).toMatchObject([{ cpuEfficiency: 0.0025 }]);
    expect((await killed("03:50:00")).jobs).toMatchObject([{ doubt: "killed" }]);
    expect((await killed("00:00:00")).jobs).toMatchObject([{ doubt: "killed" }]);
  });

  it("is judged if it was busy all the same, or if only its idle shells lack time", async () => {
    expect(await judge(HEADER, "7|TIMEOUT|8|1-12:00:00|05:00:00")).toMatchObject({
      jobs: [{ cpuEfficiency: 0.9 }],
      said: "",
    });
    const rows = ["7", "7.batch"].map((id) => `${id}|COMPLETED|8|05:00:00|05:00:00`);
    const { said } = await judge(HEADER, ...rows, "7.extern|COMPLETED|8|00:00:00|05:00:00");
    expect(said).toMatch(/^high idle-allocation/);
  });
});

describe("a job that was given more CPUs than it asked for", () => {
  const on = (asked: number, given: number, cpu: string) =>
    judge("JobID|ReqCPUS|NCPUS|Elapsed|TotalCPU", `7|${asked}|${given}|01:00:00|${cpu}`);

  it("is judged on those that it asked for", async () => {
    expect((await on(6, 12, "05:24:00")).said).toMatch(/^info extra-cpus: Job 7 used 90% of the 6/);
    expect((await on(1, 128, "00:59:00")).said).toMatch(/^info extra-cpus/);
    expect((await on(8, 16, "01:00:00")).said).toMatch(/^high idle-allocation: Job 7 held 8 cores/);
    expect((await on(6, 12, "11:00:00")).said).toBe("");
  });

  it("may be one, where just half was used", async () =>
    expect((await judge(HEADER, "7|COMPLETED|12|05:57:00|01:00:00")).said).toMatch(/^info idle/));
});

it("names both causes where one node of several seems to have worked", async () => {
  const { jobs } = await judge("JobID|NNodes|NCPUS|Elapsed|TotalCPU", "7|3|30|01:00:00|09:00:00");
  expect(jobs).toMatchObject([{ cpuEfficiency: 0.3, doubt: "one node" }]);
});

it("does not judge a shell whose job is not listed", async () => {
  const rows = ["7.batch|COMPLETED|8|00:00.300|01:00:00", "7.0|COMPLETED|8|07:00:00|01:00:00"];
  expect(await judge(HEADER, ...rows)).toMatchObject({ jobs: [{ id: "7.0" }], said: "" });
});

describe("ids that sacct cut short", () => {
  it("do not make jobs of steps", async () => {
    const task = (cpu: string) => [
      `9100200_12+|fit|short|4|${cpu}|01:00:00`,
      "9100200_12+|batch||4|00:00.200|01:00:00",
      `9100200_12+|python||4|${cpu}|01:00:00`,
    ];
    const header = "JobID|JobName|Partition|NCPUS|TotalCPU|Elapsed";
    expect(await judge(header, ...task("04:00:00"), ...task("03:00:00"))).toMatchObject({
      jobs: [{ cpuEfficiency: 0.75 }, { cpuEfficiency: 1 }],
      said: "",
    });
  });

  it("are refused where nothing tells the two apart", async () => {
    const row = "9100200_12+|COMPLETED|4|00:00.200|01:00:00";
    await expect(judge(HEADER, row, row)).rejects.toThrow(/line 2.*JobID is cut/);
  });
});

describe("seff", () => {
  it("is read for each job", async () => {
    const { jobs, said } = await judge(
      "$ seff 51\nJob ID: 51\nArray Job ID: 50_1\nState: COMPLETED (exit code 0)\nNodes: 2\nCores per node: 3",
      "CPU Utilized: 10:00:00\nCPU Efficiency: 14.29% of 2-22:00:00 core-walltime",
      "Job Wall-clock time: 10:00:00\nMemory Utilized: 1.50 GB (estimated maximum)\n",
      "Job ID: 52\nState: RUNNING\nCores: 1\nCPU Utilized: 00:00:00\nJob Wall-clock time: 00:30:00",
    );
    expect(jobs).toMatchObject([
      { id: "50_1", cores: 7, cpu: 36_000, elapsed: 36_000, maxRssBytes: 1.5 * 2 ** 30 },
      { id: "52", state: "RUNNING", cores: 1, cpuEfficiency: null },
    ]);
    expect(said).toMatch(/^high idle-allocation: Job 50_1 held 7 cores .* 14%/);
  });
});
