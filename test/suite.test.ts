import { readFileSync } from "node:fs";
import { afterAll, expect, it } from "vitest";
import { whyslow } from "./support/command";
import { scratch } from "./support/fixtures";

const files = scratch(afterAll);

it("the suite times four workloads under a label, and its Reports compare as four rows", () => {
  const path = files.path("suite.json");
  const brief = ["--set", "seconds=1", "--set", "samples=3"];
  expect(whyslow(["run", "suite", "--label", "laptop", "--out", path, ...brief]).status).toBe(0);
  const report = JSON.parse(readFileSync(path, "utf8"));
  expect(report.variants.map(({ id, agrees, seconds }) => [id, agrees, seconds.length])).toEqual([
    ["matmul", true, 3],
    ["svd", true, 3],
    ["cnn", null, 3],
    ["bert", null, 3],
  ]);
  // Barely trained, each is near chance: two classes, and 2,000 tokens.
  const [, , cnn, bert] = report.answer.workloads;
  expect(cnn.loss).toBeCloseTo(Math.log(2), 0);
  expect(bert.loss).toBeCloseTo(Math.log(2000), 0);

  const other = files.write("other.json", JSON.stringify({ ...report, label: "node" }));
  const { stdout } = whyslow(["compare", path, other]);
  for (const text of ["laptop", "node", ...report.variants.map(({ job }) => job)]) {
    expect(stdout).toContain(text);
  }
  expect(whyslow(["link", "--short", path]).stdout.length).toSatisfy(
    (length) => length > 500 && length < 4000,
  );
});
