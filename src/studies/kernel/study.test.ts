import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { runStudy } from "../../../test/support/in-process";
import { around, reportWith, variantWith } from "../../../test/support/timed-reports";
import { FRAME_SCRIPT, FRAME_SCRIPT_HASH } from "../../ui/panels/kernel/sandbox/frame";
import { study } from "./study";

const run = (code: string, settings = {}) =>
  runStudy({ "mine.js": code }, { samples: "3", ...settings }, "kernel");
const withVariants = (body: string) => `export const variants = { ${body} };`;

it("checks each variant against the first, and times it at every size", async () => {
  const report = await run(
    `export const size = 64;
     export const setup = (size) => size;
     ${withVariants(`
       loop: (n, { span }) => span("adding", () => [...Array(n).keys()].reduce((a, b) => a + b)),
       gauss: async (n) => (n * (n - 1)) / 2,
       "off by one": (n) => (n * (n + 1)) / 2,
       gpu: { wgsl: "", run() {} },`)}`,
    { size: "1024" },
  );
  expect(report.variants.map(({ id, agrees }) => [id, agrees])).toEqual([
    ["loop", true],
    ["gauss", true],
    ["off by one", false],
  ]);
  expect(report.answer.checks[2].error).toBe(0.002);
  expect(report.findings).toContainEqual(
    expect.objectContaining({ rule: "wrong-answer", variant: "off by one" }),
  );
  expect(report.caveats.join()).toContain("The GPU variants were skipped");
  expect(report.frames).toContainEqual({ name: "adding" });
  expect(new Set(report.sizes.points.map(({ size }) => size))).toEqual(new Set([16, 128, 1024]));
  expect(report.scaling.map(({ workers }) => workers)).toEqual([1, 2]);
});

it.each([
  ["export const variants = {};", "must export an object named variants"],
  ["module.exports = { variants: {} };", "it is a CommonJS script"],
  [withVariants("a: () => 1 1"), "node --input-type=module --check"],
  [withVariants("a: 1"), 'the variant "a" must be a function'],
  [withVariants("a: () => 1, 64: () => 1"), 'the name "64" must be more than a number'],
  [withVariants('a: { wgsl: "", run() {} }'), "so it must run on the CPU"],
  [`export const size = 0.5;\n${withVariants("a: () => 1")}`, "size must be a whole number"],
  [withVariants("a() {}"), "it must return numbers, so that its answer can be checked"],
  [withVariants("a: () => [NaN, 1 / 0], b: () => [NaN, 1 / 0]"), "returns only NaN or infinity"],
  [
    `export const setup = () => [3, 1, 2];\n${withVariants("a: (x) => x.toSorted(), b: (x) => x.sort()")}`,
    'the variant "b" changes its input',
  ],
  [withVariants("a: () => Math.random()"), "gives another answer when it is run again"],
  [withVariants('a: (_, { span }) => span("s", async () => 1)'), "cannot time async work"],
  [withVariants("a(_, { span }) { for (;;) span('s', () => 1); }"), "may have 10,000 spans"],
  [`\n\n${withVariants("a: () => null.x")}`, 'mine.js, line 3: the variant "a" failed: TypeError'],
  [`export function setup() { throw "no"; }\n${withVariants("a: () => 1")}`, "setup failed: no"],
])("refuses a faulty module with the cause (%#)", async (code, message) => {
  await expect(run(code)).rejects.toThrow(message);
});

it.each([
  ["with a size", "export const size = 200_000;", [true, true, true, false, false], "smaller size"],
  ["with none", "", [true, true, null, null, false], "so can a bug"],
])("tells the rounding of a long float32 sum from a bug, %s", async (_, size, verdicts, caveat) => {
  const report = await run(
    `${size}
     export const setup = (size = 200_000) => new Float32Array(size).fill(0.1);
     const inSingle = (x, block, factor = 1) => {
       let [total, part] = [0, 0];
       for (let i = 0; i < x.length; i++) {
         part = Math.fround(part + x[i]);
         if ((i + 1) % block === 0) [total, part] = [Math.fround(total + part), 0];
       }
       return [Math.fround(factor * (total + part)), NaN];
     };
     ${withVariants(`
       exact: (x) => [x[0] * x.length, NaN],
       blocks: (x) => inSingle(x, 20_000),
       running: (x) => inSingle(x, 1),
       slightly: (x) => inSingle(x, 100, 1.005),
       plainly: (x) => inSingle(x, 100, 1.05),`)}`,
    { workers: "1" },
  );
  expect(report.answer.checks[1].error).toBeGreaterThan(1e-4);
  expect(report.variants.map(({ agrees }) => agrees)).toEqual(verdicts);
  expect(report.caveats.join()).toMatch(
    new RegExp(`only 1 can show agreement.*“running”.*${caveat}`),
  );
});

it("recommends the fastest right variant, but never by a software adapter's time", () => {
  const fixFor = (software: boolean) => {
    const report = reportWith({
      variants: [
        variantWith("job", around(8), { label: "first" }),
        variantWith("job", around(4), { label: "second" }),
        variantWith("job", around(2), { label: "GPU", backend: "webgpu" }),
        variantWith("job", around(1), { label: "wrong", agrees: false }),
      ],
    });
    report.machine.gpu = { name: "any", software };
    return study
      .diagnose({ input: {}, answer: {}, ...report })
      .filter(({ rule }) => rule === "faster-variant")
      .map(({ fix }) => fix);
  };
  expect([fixFor(false), fixFor(true)]).toEqual([["Use “GPU”."], ["Use “second”."]]);
});

it("has the hash of the sandbox's script in both policies", () => {
  const hash = `sha256-${createHash("sha256").update(FRAME_SCRIPT).digest("base64")}`;
  expect(FRAME_SCRIPT_HASH).toBe(hash);
  expect(readFileSync(new URL("../../../index.html", import.meta.url), "utf8")).toContain(hash);
});
