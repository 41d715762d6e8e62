import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { afterAll, describe, expect, it, vi } from "vitest";
import { WHYSLOW, whyslow, whyslowJson } from "./support/command";
import { scratch } from "./support/fixtures";

const files = scratch(afterAll);
const ONCE = ["--cores", "1", "--samples", "1"];
const isLinux = process.platform === "linux";
const canPin = isLinux && spawnSync("taskset", ["-V"]).status === 0;
const linesOf = (path: string) => readFileSync(path, "utf8").trim().split("\n");
const isAlive = (pid: string) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "state=", "-p", pid]).stdout.toString().trim());

describe.skipIf(process.platform === "win32")("whyslow scale", () => {
  it("sets the thread variables, fills in {cores}, and puts no shell in between", () => {
    const log = files.path("variables");
    const script = `echo "$1 $OMP_NUM_THREADS $OPENBLAS_NUM_THREADS $MKL_NUM_THREADS $NUMBA_NUM_THREADS $2" >> ${log}; echo noise`;
    const args = [
      "--cores",
      "2,1",
      "--samples",
      "1",
      "--",
      "sh",
      "-c",
      script,
      "sh",
      "-j{cores}",
      "$HOME; *",
    ];
    const { status, stdout, stderr } = whyslow(["scale", "--json", ...args]);
    expect(status).toBe(0);
    expect(linesOf(log)).toEqual(["-j2 2 2 2 2 $HOME; *", "-j1 1 1 1 1 $HOME; *"]);
    expect(stderr).toMatch(/The sweep has 1 more run, and will take about/);
    expect(JSON.parse(stdout)).toMatchObject({
      study: "command",
      variants: [{ backend: "external" }],
      scaling: [{ workers: 1 }, { workers: 2 }],
    });
  });

  it.skipIf(!canPin || availableParallelism() < 2)(
    "holds runs to their cores, and to Slurm's",
    () => {
      const log = files.path("cpus");
      const probe = [
        "--cores",
        "1,2",
        "--samples",
        "1",
        "--",
        "sh",
        "-c",
        `env -i nproc >> ${log}`,
      ];
      whyslowJson(["scale", ...probe]);
      const env = { ...process.env, SLURM_JOB_ID: "1", SLURM_CPUS_PER_TASK: "1" };
      const { caveats } = whyslowJson(["scale", ...probe], { env });
      expect(linesOf(log).slice(1)).toEqual(["1", "1", "1"]);
      expect(caveats.join()).toContain("Only 1 core could be used");
    },
  );

  it.skipIf(!isLinux)("counts the CPU time and memory of the whole tree", () => {
    // Each holds its memory until both do, and then until it has used 0.8 s of CPU time more.
    const child = files.write(
      "child.cjs",
      `const fs = require("fs"), held = Buffer.alloc(1e8, 1);
       fs.writeFileSync(process.argv[2], "");
       while (!fs.existsSync(process.argv[3]));
       for (const start = process.cpuUsage(), used = () => process.cpuUsage(start); used().user + used().system < 8e5; );
       held.fill(2);`,
    );
    const [node, a, b] = [process.execPath, files.path("a"), files.path("b")];
    const script = `"${node}" ${child} ${a} ${b} & "${node}" ${child} ${b} ${a}; wait`;
    const { counters } = whyslowJson(["scale", ...ONCE, "--", "sh", "-c", script]).variants[0];
    expect(counters.cpuSeconds).toBeGreaterThan(1.55);
    expect(counters.peakBytes).toBeGreaterThan(2e8);
  });

  it("gives no speed-up to a command that prints another answer, and links none of the output", () => {
    const out = files.path("differs.json");
    const commands = ["--", "echo", "total 7310", "--vs", "echo", "total 7311"];
    const { stderr } = whyslow(["scale", ...ONCE, "--out", out, ...commands]);
    expect(stderr).toContain("differs at line 1:\n  - total 7310\n  + total 7311");
    expect(JSON.parse(readFileSync(out, "utf8"))).toMatchObject({
      variants: [{ agrees: null }, { agrees: false }],
      findings: [{ rule: "wrong-answer" }],
    });
    const shown = whyslow(["show", "--json", whyslow(["link", out]).stdout.trim()]).stdout;
    expect(shown).not.toContain("total 731");
  });

  it.each(["a pipe", "a file"])("gives every run the standard input from %s", (kind) => {
    const [log, file] = [files.path(kind), openSync(files.write("input", "12\n"), "r")];
    const args = ["--cores", "1", "--samples", "2", "--", "sh", "-c", 'cat >>"$0"', log];
    whyslow(["scale", ...args], kind === "a pipe" ? { input: "12\n" } : { stdio: [file] });
    closeSync(file);
    expect(linesOf(log)).toEqual(["12", "12", "12"]);
  });

  it.skipIf(!isLinux)("ends and names what a run leaves behind, even outside its session", () => {
    const pids = files.path("left");
    const script = `sleep 100 & echo $! >${pids}; (setsid sh -c 'echo $$ >>${pids}; exec tail -f /dev/null' &) >/dev/null 2>&1; until [ $(wc -l <${pids}) = 2 ]; do :; done`;
    const { caveats, input } = whyslowJson(["scale", ...ONCE, "--", "sh", "-c", script]);
    expect(input.commands[0].leftovers).toEqual(["sleep", "tail"]);
    expect(caveats.join()).toMatch(/Background processes .* were ended/);
    expect(linesOf(pids).filter(isAlive)).toEqual([]);
  });

  it("keeps Slurm's spellings of the cores of a task in step", () => {
    const log = files.path("tres");
    const env = {
      ...process.env,
      SLURM_CPUS_PER_TASK: "8",
      SLURM_TRES_PER_TASK: "cpu=8,gres/gpu=8",
    };
    const script = `echo $SLURM_CPUS_PER_TASK $SLURM_TRES_PER_TASK >${log}`;
    whyslow(["scale", ...ONCE, "--", "sh", "-c", script], { env });
    expect(linesOf(log)).toEqual(["1 cpu=1,gres/gpu=8"]);
  });

  it("never saves its Report over the script, however the two are spelt", () => {
    const script = files.write("job.sh", "touch ran");
    symlinkSync(script, files.path("alias"));
    const args = ["scale", "--out", "alias", "--", "sh", "-c", "sh ./job.sh; true"];
    const { status, stderr } = whyslow(args, { cwd: files.path("") });
    expect([status, stderr]).toEqual([2, expect.stringContaining("would be overwritten")]);
    expect(existsSync(files.path("ran"))).toBe(false);
  });

  it.skipIf(!isLinux)("says once that the disk is full", () => {
    const full = openSync("/dev/full", "w");
    const { status, stderr } = whyslow(["scale", ...ONCE, "true"], { stdio: ["ignore", full] });
    closeSync(full);
    expect([status, stderr]).toEqual([2, "whyslow: standard output: the disk is full.\n"]);
  });

  it("shows a failure with its error, and times nothing", () => {
    const { status, stdout, stderr } = whyslow([
      "scale",
      "--json",
      "--",
      "sh",
      "-c",
      "echo no such input >&2; exit 3",
    ]);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/no such input\n.*ended with status 3/);
  });

  it("keeps the runs that came before a failure", () => {
    const args = [
      "--json",
      "--cores",
      "1,2",
      "--samples",
      "1",
      "--",
      "sh",
      "-c",
      "test {cores} = 2 || kill -KILL $$",
    ];
    const { status, stdout, stderr } = whyslow(["scale", ...args]);
    expect(status).toBe(2);
    expect(stderr).toContain("failed on 1 core: it was killed by SIGKILL");
    expect(JSON.parse(stdout).scaling).toMatchObject([{ workers: 2 }]);
  });

  it.each([
    ["python script.py", "leave out the quotes"],
    ["THREADS=1", "put env before it"],
    ["no-such-program", "There is no such program"],
  ])("explains why %j cannot be run", (program, advice) => {
    const { status, stderr } = whyslow(["scale", "--", program]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(advice)]);
  });

  it("ends its children on Ctrl-C, even those that ignore it, and keeps the samples so far", async () => {
    const [pid, out] = [files.path("pid"), files.path("partial.json")];
    const script = `test {cores} = 2 && exit; trap '' TERM INT; sleep 100 & echo $! > ${pid}.new; mv ${pid}.new ${pid}; wait`;
    const args = [
      "scale",
      "--cores",
      "1,2",
      "--samples",
      "1",
      "--out",
      out,
      "--",
      "sh",
      "-c",
      script,
    ];
    const child = spawn(process.execPath, [WHYSLOW, ...args], { stdio: "ignore" });
    await vi.waitUntil(() => existsSync(pid), { timeout: 60_000 });
    child.kill("SIGINT");
    expect(await once(child, "exit")).toEqual([130, null]);
    await vi.waitUntil(() => !isAlive(linesOf(pid)[0]), { timeout: 30_000 });
    const { scaling, caveats } = JSON.parse(readFileSync(out, "utf8"));
    expect(scaling).toMatchObject([{ workers: 2 }]);
    expect(caveats[0]).toContain("stopped after 1 of 2 runs");
  });

  it.skipIf(!isLinux)(
    "compares builds under bash -lc by their own timings, and links no argument",
    () => {
      files.write(".bash_profile", 'module() { export LOADEDMODULES="gcc/13:$2"; }');
      const script = files.write(
        "secret-script.sh",
        'echo "SVD took $1 seconds"; echo "CNN: 55 s" >&2; sleep 0.3',
      );
      const build = (name: string, svd: number) => [
        "bash",
        "-lc",
        `module load ${name}; sh ${script} ${svd}`,
      ];
      const out = files.path("builds.json");
      const options = ["--samples", "2", "--names", "open,intel", "--timings", "--out", out];
      const report = whyslowJson(
        ["scale", ...options, "--", ...build("secret/1", 50), "--vs", ...build("secret/2", 40)],
        {
          env: { ...process.env, HOME: files.path("") },
        },
      );
      expect(report.input.commands).toMatchObject([
        { modules: ["gcc/13", "secret/1"] },
        { modules: ["gcc/13", "secret/2"] },
      ]);
      const csv = whyslow(["compare", out, "--format", "csv"]).stdout;
      expect(csv).toContain("SVD,intel,40,s,2,1.25,1.25,1.25,faster");
      expect(csv).toContain("CNN,intel,55,s,2,1,1,1,no difference beyond noise");
      const shown = whyslow(["show", "--json", whyslow(["link", out]).stdout.trim()]).stdout;
      expect(shown).toContain("SVD");
      expect(shown).not.toMatch(/secret|bash|gcc/);
    },
  );
});
