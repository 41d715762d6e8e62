import { once } from "node:events";
import { describe, expect, test, vi } from "vitest";
import { shapeOf } from "./support/views";
import { workspace } from "./support/workspace";

const here = workspace();

const runsOf = ({ answer }) =>
  answer.programs.map(({ points }) => points.map(({ cores, seconds }) => [cores, seconds.length]));

describe("scale", () => {
  test("times a program at each core count, and passes on all that follows --", () => {
    const script = 'echo noise; echo "{cores} $OMP_NUM_THREADS $*" >>seen';
    const passed = ["--json", "-h", "--", "--out=x", "-5", "", "two words"];
    const options = "--cores 2,1 --samples=2 --json --label sweep --out sweep.json".split(" ");
    const report = here.json(["scale", ...options, "--", "sh", "-c", script, "sh", ...passed]);

    expect(new Set(here.read("seen").trimEnd().split("\n"))).toEqual(
      new Set(["1 1", "2 2"].map((counts) => `${counts} ${passed.join(" ")}`)),
    );
    expect(JSON.parse(here.read("sweep.json"))).toEqual(report);
    const { study, label, input, params, variants, scaling, answer } = report;
    const [point] = answer.programs[0].points;
    expect({
      study,
      label,
      params,
      source: input.source,
      argv: input.commands[0].argv,
      runs: runsOf(report),
      variants: variants.map(({ id, backend, workers }) => ({ id, backend, workers })),
      scaling: scaling.map(({ variant, workers }) => ({ variant, workers })),
      fields: shapeOf({ input: { commands: input.commands }, point }),
    }).toMatchPin("scale/sweep");
  });

  test("compares the commands parted by --vs nine times, and keeps the times that they print", () => {
    const commands = "echo load: 250 ms --vs echo load: 500 ms";
    const report = here.json(`scale --names old,new --timings --cores 1 --json -- ${commands}`);
    const programs = report.answer.programs.map(({ label, timings }) => ({ label, timings }));
    expect({ programs, runs: runsOf(report) }).toMatchPin("scale/builds");
  });

  test("needs no -- before a plain command, and by default runs it five times on the allotted cores", () => {
    const env = { SLURM_JOB_ID: "1", SLURM_CPUS_PER_TASK: "1" };
    const report = here.json("scale echo a --json b", { env });
    expect(report.input.commands[0].argv).toEqual(["echo", "a", "b"]);
    expect(runsOf(report)).toEqual([[[1, 5]]]);
  });

  test("leaves --vs to a command that has the only name", () => {
    const { input } = here.json("scale --json --names one --cores 1 --samples 1 -- echo --vs b");
    expect(input.commands).toMatchObject([{ label: "one", argv: ["echo", "--vs", "b"] }]);
  });

  test.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ] as const)("ends after %s with status %d", async (signal, status) => {
    const script = `touch ${signal}; sleep 100`;
    const child = here.start(["scale", "--cores", "1", "--", "sh", "-c", script]);
    const ended = once(child, "exit");
    try {
      await vi.waitFor(() => here.read(signal), { timeout: 60_000 });
    } finally {
      child.kill(signal);
    }
    expect(await ended).toEqual([status, null]);
  });
});
