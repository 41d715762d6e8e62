import { expect, it } from "vitest";
import { applyRules } from "../../../test/support/rules";
import { RULES } from "./rules";

function report(seconds: Record<string, number>, flops = 2e9, bytes = 2.4e7) {
  const variants = Object.entries(seconds).map(([id, time]) => ({
    id,
    label: id,
    backend: "wasm",
    workers: 1,
    agrees: true,
    seconds: [0.99 * time, time, 1.01 * time],
    counters: { flops, bytes },
  }));
  const ceilings = [{ workers: 1, float32: 50e9, float64: 25e9, bandwidth: 20e9 }];
  return { input: {}, answer: {}, variants, machine: { ceilings } };
}

const rulesOf = (...args) => applyRules(report(...args), RULES).map(({ rule }) => rule);

it("explains slow loops by their share of the ceiling", () => {
  const [loops, bound] = applyRules(report({ "as-written": 4, compiled: 3.2, tuned: 0.1 }), RULES);
  expect(loops.title).toContain("compiling them does not cure it");
  expect(loops.evidence).toMatch(/500 MFLOP\/s \(2% of.*1\.25×.*20\.0 GFLOP\/s \(80% of.*40×/);
  expect(bound.rule).toBe("compute-bound");
});

it("does not call a product with a vector compute-bound, or a tiny one slow", () => {
  expect(rulesOf({ "as-written": 0.05, compiled: 0.05, tuned: 0.04 }, 2e8, 8e8)).toEqual([]);
  expect(rulesOf({ "as-written": 4e-6, compiled: 4e-6, tuned: 1e-6 }, 2e3, 2e3)).toEqual([]);
});
