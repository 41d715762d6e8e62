import { cpSync } from "node:fs";
import { spawnSync } from "node:child_process";
import { dirname } from "node:path";
import { afterAll, expect, it } from "vitest";
import { differences } from "./support/close";
import { WHYSLOW, whyslow, whyslowJson } from "./support/command";
import { sample, scratch } from "./support/fixtures";
import { PANDAS_LAST, pricesCsv } from "./support/gpu-cases";
import { softwareGpuEnv } from "./support/software-gpu";

const folder = scratch(afterAll);
const QUICK = ["--set", "samples=3"];
const env = { ...process.env, ...softwareGpuEnv() };

it.runIf(process.platform === "linux")(
  "runs the shaders from the command, and marks software",
  () => {
    const prices = folder.write("prices.csv", pricesCsv(20));
    const out = folder.path("report.json");
    const { answer, machine, findings } = whyslowJson(["run", prices, ...QUICK, "--out", out], {
      env,
    });
    expect(machine.gpu.software).toBe(true);
    for (const id of ["as-written", "read-back", "per-step", "per-path", "scan"])
      expect(differences(answer.byVariant[`gpu-${id}`], PANDAS_LAST[20], 1e-6)).toEqual([]);
    expect(findings[0]).toMatchObject({ rule: "launch-overhead", variant: "gpu-as-written" });
    expect(whyslow(["show", out]).stdout).toMatch(/GPU as written \(software\) +60 values +231 /);
  },
);

it("runs the CPU's variants without the package webgpu, and says so", () => {
  cpSync(dirname(WHYSLOW), folder.path("node"), { recursive: true });
  folder.write("package.json", '{ "type": "module" }');
  const args = ["run", sample("polynomial.kernel.js"), "--json", "--set", "size=10", ...QUICK];
  const { stdout } = spawnSync(process.execPath, [folder.path("node/whyslow.js"), ...args], {
    env,
  });
  const { variants, caveats } = JSON.parse(String(stdout));
  expect(variants.map(({ id }) => id)).toEqual(["as-written", "tuned"]);
  expect(caveats.join()).toContain("skipped: the optional npm package webgpu is not installed");
});

it("keeps what a module prints out of the JSON", () => {
  const module = folder.write(
    "loud.js",
    'console.log("hello");\nexport const variants = { a: () => 1 };',
  );
  const { stdout, stderr } = whyslow(["run", module, "--json", ...QUICK]);
  expect(JSON.parse(stdout).study).toBe("kernel");
  expect(stderr).toContain("hello");
});

it("refuses a module that ends its worker, with no stack trace", () => {
  const module = folder.write("quits.js", "export const variants = { a: () => process.exit(3) };");
  const { status, stderr } = whyslow(["run", module]);
  expect([status, stderr.trim().split("\n").length]).toEqual([2, 1]);
  expect(stderr).toContain("quits.js: it ended its worker");
});
