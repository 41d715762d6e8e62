import { expect, it } from "vitest";
import { applyRules } from "../../../test/support/rules";
import { RULES } from "./rules";

function findings(spread: number) {
  const workloads = [
    { id: "matmul", rate: 2e10, spread },
    { id: "cnn", rate: 1000, spread: 0.01, matrixShare: 0.2 },
    { id: "bert", rate: 300, spread: 0.01, matrixShare: 0.5 },
  ];
  return applyRules({ answer: { workloads } }, RULES);
}

it("bounds the gain in training by Amdahl's law", () => {
  const [{ title, evidence }] = findings(0.01);
  expect(title).toContain("at most 2.0×");
  expect(evidence).toContain("1.33× at best");
});

it("warns of noise only where there is some", () => {
  expect(findings(0.01).map(({ rule }) => rule)).toEqual(["matrix-share", "compare-runs"]);
  expect(findings(0.2).map(({ rule }) => rule)).toContain("noisy-timings");
});
