/** The job scripts, under a stand-in for Slurm that runs each job at once. .ci/slurm uses a real one. */
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { whyslow, whyslowJson } from "./support/command";
import { scratch } from "./support/fixtures";

const files = scratch(afterAll);
const MODEL = [
  "replicates=24",
  "length=20000",
  "timeUnit=1e4",
  "haplotypes=5",
  "samples=3",
].flatMap((each) => ["--set", each]);

const SBATCH = `#!/bin/bash
echo "$*" >>"$CALLS"
tasks=0
while [[ $1 == -* ]]; do [[ $1 == --array=* ]] && tasks=\${1#*=}; shift; done
for task in \${tasks//,/ }; do SLURM_ARRAY_TASK_ID=$task bash "$@" >/dev/null; done
echo "$(wc -l <"$CALLS" | tr -d ' ');cluster"
`;

beforeAll(() => {
  mkdirSync(files.path("bin"));
  chmodSync(files.write("bin/sbatch", SBATCH), 0o755);
  chmodSync(files.write("bin/squeue", '#!/bin/bash\necho "$QUEUED"\n'), 0o755);
});

function submit(folder: string, args: string[] = [], env = {}) {
  const CALLS = files.write("calls", "");
  const PATH = `${files.path("bin")}:${process.env.PATH}`;
  const result = spawnSync(`${folder}/submit.sh`, args, {
    encoding: "utf8",
    env: { ...process.env, PATH, CALLS, ...env },
  });
  return { ...result, calls: readFileSync(CALLS, "utf8").trim().split("\n") };
}

const saved = (path: string) => JSON.parse(readFileSync(path, "utf8"));

describe("a power run", () => {
  const label = `-it's "$HOME" \`x\`\n2nd line`;
  const folder = () => files.path("my 'jobs' $x");
  const write = (...args: string[]) =>
    whyslow(["slurm", "power", ...MODEL, "--shards", "3", "--dir", folder(), ...args]);

  it("goes as an array and a dependent merge, and gives the answer of a single run", () => {
    expect(write(`--label=${label}`).status).toBe(0);
    const { calls } = submit(folder(), ["--partition=short"]);
    expect(calls).toEqual([
      expect.stringMatching(/--partition=short --array=1,2,3 .* shard.sh$/),
      expect.stringMatching(/--partition=short --dependency=afterany:1 .* merge.sh$/),
    ]);
    const { answer } = whyslowJson(["run", "power", ...MODEL]);
    expect(saved(`${folder()}/report.json`)).toMatchObject({ label, answer });
  });

  it("is not submitted while its jobs are queued, and then redoes only what is missing", () => {
    rmSync(`${folder()}/shards/shard-2-of-3.json`);
    const merged = spawnSync(`${folder()}/merge.sh`, { encoding: "utf8" });
    expect(merged).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("shard-2-of-3.json is missing"),
    });
    expect(submit(folder(), [], { QUEUED: "12" }).calls[0]).toContain("--array=2 ");
    expect(submit(folder(), [], { QUEUED: "2" })).toMatchObject({ status: 1, calls: [""] });
    expect(submit(folder()).calls).toEqual(["--parsable --cpus-per-task=1 merge.sh"]);
  });

  it("may be written again with more cores, but not with another seed", () => {
    expect(write("--cores", "4").status).toBe(0);
    expect(readFileSync(`${folder()}/shard.sh`, "utf8")).toContain("#SBATCH --cpus-per-task=4\n");
    expect(write("--set", "seed=2")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("another run has used this folder"),
    });
  });
});

describe("a sweep", () => {
  const write = (folder: string, script: string) =>
    whyslow(
      [
        "slurm",
        "scale",
        "--cores",
        "2,1",
        "--samples",
        "1",
        "--dir",
        folder,
        "--",
        "sh",
        "-c",
        script,
      ],
      {
        cwd: files.path(""),
      },
    );

  it("runs a job for each count where it was asked for, and merges them", () => {
    expect(write("sweep", "echo {cores} >>'seen here'").status).toBe(0);
    const { calls } = submit(files.path("sweep"));
    expect(calls.map((call) => /--cpus-per-task=(\d)/.exec(call)?.[1])).toEqual(["1", "2", "1"]);
    expect(calls[2]).toContain("--dependency=afterany:1:2 ");
    expect(readFileSync(files.path("seen here"), "utf8")).toBe("1\n2\n");
    const { study, scaling } = saved(files.path("sweep/report.json"));
    expect({ study, scaling }).toMatchObject({
      study: "command",
      scaling: [{ workers: 1 }, { workers: 2 }],
    });
  });

  it("keeps no shard of a failed job, and refuses to mix commands or to leave a count out", () => {
    write("failing", "test {cores} = 1");
    expect(submit(files.path("failing")).stderr).toContain("shard-2-of-2.json is missing");
    expect(existsSync(files.path("failing/report.json"))).toBe(false);
    const [other, ours] = [
      "failing/shards/shard-1-of-2.json",
      "sweep/shards/shard-2-of-2.json",
    ].map(files.path);
    expect(whyslow(["merge", ours, other]).stderr).toContain(
      `${other}: this shard is of another run: its command`,
    );
    expect(whyslow(["merge", ours]).stderr).toContain("sweep/shards/shard-1-of-2.json is missing");
    expect(whyslow(["merge", ours, files.path("sweep/report.json")]).stderr).toContain(
      "the run on 2 cores is given twice",
    );
  });
});

describe("bad requests", () => {
  it.each([
    [["slurm"], "missing required argument 'kind'"],
    [["slurm", "power", "--shards", "0"], "--shards takes a whole number from 1 to 1000"],
    [["slurm", "power", "--set", "replicates=1e6", "--shards", "2"], "need at least 40 shards"],
    [["slurm", "power", "--set", "shard=1/2"], 'no parameter named "shard"'],
    [["slurm", "scale", "--", "true"], "A sweep needs --cores"],
    [["slurm", "scale", "--cores", "1", "--shards", "2", "--", "true"], "--shards is only for"],
    [
      ["slurm", "power", ...MODEL, "--dir", "mine"],
      "mine/submit.sh: whyslow did not write this file",
    ],
    [["merge", "mine/submit.sh"], "mine/submit.sh"],
  ])("end with status 2 and a message: %j", (args, message) => {
    mkdirSync(files.path("mine"), { recursive: true });
    writeFileSync(files.path("mine/submit.sh"), "my own\n");
    const { status, stderr } = whyslow(args, { cwd: files.path("") });
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining(message) });
    expect(existsSync(files.path("whyslow-jobs"))).toBe(false);
  });
});
