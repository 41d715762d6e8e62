import { describe, expect, it } from "vitest";
import { memoryBound as rule } from "../findings/rules/memory-bound";
import { formatFlops, rooflinePoints } from "./roofline";

const one = { workers: 1, float32: 40e9, float64: 20e9, bandwidth: 10e9 };

function report(counters, seconds, { together = 12e9, ...variant } = {}) {
  const all = { workers: 4, float32: 160e9, float64: 80e9, bandwidth: together };
  const tuned = {
    id: "tuned",
    label: "Tuned",
    job: "j",
    backend: "wasm",
    workers: 1,
    agrees: true,
  };
  return {
    machine: { ceilings: [one, all] },
    variants: [{ ...tuned, counters, seconds: [seconds], ...variant }],
  };
}

describe("the roofline", () => {
  it.each([
    [{ flops: 1e9, bytes: 4e9 }, "memory", 0.4],
    [{ flops: 1e10, bytes: 1e8 }, "arithmetic", 0.5],
    [{ flops: 1e10, bytes: 1e8, float32: 1 }, "arithmetic", 0.25],
  ])("puts %j under the ceiling of %s", (counters, limit, share) => {
    expect(rooflinePoints(report(counters, 1))[0].roof).toMatchObject({ limit, share });
  });

  it("holds no GPU to the processor's ceilings, and leaves out what is wrong or uncounted", () => {
    const work = { flops: 1, bytes: 1 };
    expect(rooflinePoints(report(work, 1, { backend: "webgpu" }))[0].roof).toBeNull();
    expect(rooflinePoints(report(work, 1, { agrees: false }))).toEqual([]);
    expect(rooflinePoints(report({}, 1))).toEqual([]);
  });

  it("writes rates in their own units", () => {
    expect([43.21e9, 999.9e6, 5].map(formatFlops)).toEqual([
      "43.2 GFLOP/s",
      "1.00 GFLOP/s",
      "5.00 FLOP/s",
    ]);
  });
});

describe("memory-bound", () => {
  const streaming = { flops: 2e8, bytes: 8e8 };

  it("says how little a library and more cores could gain", () => {
    const [finding] = rule(report(streaming, 0.1));
    expect(finding).toMatchObject({ rule: "memory-bound", severity: "medium", variant: "tuned" });
    expect(finding.title).toContain("neither more cores nor a better library");
    expect(finding.evidence).toMatch(/80% of the 10.0 GB\/s.*at most 1.25×.*at most 1.20×/);
  });

  it("does not rule out cores that bring bandwidth of their own", () => {
    const [finding] = rule(report(streaming, 0.1, { together: 38e9 }));
    expect(finding.severity).toBe("info");
    expect(finding.title).not.toContain("cores");
  });

  it.each([
    ["far below the roof", streaming, 1],
    ["served by a cache", streaming, 0.02],
    ["small", { flops: 2e5, bytes: 8e5 }, 1e-4],
    ["limited by arithmetic", { flops: 2e10, bytes: 8e8 }, 1],
  ])("is silent on work that is %s", (_, counters, seconds) => {
    expect(rule(report(counters, seconds))).toEqual([]);
  });
});
