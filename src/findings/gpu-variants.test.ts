import { describe, expect, it } from "vitest";
import { around, reportWith, variantWith } from "../../test/support/timed-reports";
import type { GpuCounts } from "../analysis/placement";
import type { Report, Variant } from "../report/schema";
import { gpuVariantsRule } from "./gpu-variants";
import { gpuBreakEven as breakEven } from "./general";

const HEALTHY: GpuCounts = {
  dispatches: 1,
  submits: 1,
  waits: 1,
  threads: 1e6,
  bytesUp: 8e6,
  bytesResident: 8e6,
  bytesDown: 8e6,
  copySeconds: 0.001,
  deviceSeconds: 0.008,
  wallSeconds: 0.01,
};

function onGpu(id: string, counts = {}, seconds = 1) {
  const counters = { ...HEALTHY, ...counts };
  return variantWith("job", around(seconds), { id, label: id, backend: "webgpu", counters });
}

function reportOn(software: boolean, parts: Partial<Report>) {
  const report = reportWith(parts);
  report.machine.gpu = { name: "any", software };
  return report;
}

const rulesFor = (software: boolean, ...variants: Variant[]) =>
  gpuVariantsRule()(reportOn(software, { variants }))
    .filter(({ severity }) => severity !== "info")
    .map(({ rule, variant }) => `${rule} on ${variant}`);

describe.each([true, false])("with software: %s", (software) => {
  it.each([
    ["launch-overhead", { dispatches: 5000, threads: 5000 }],
    ["transfer-bound", { bytesUp: 8e7 }],
    ["host-fallback", { dispatches: 0, threads: 0 }],
    ["sync-stall", { dispatches: 50, waits: 50, deviceSeconds: 0.001 }],
  ])("%s fires on the faulty variant alone", (rule, counts) => {
    const variants = [onGpu("fixed"), onGpu("faulty", counts)];
    expect(rulesFor(software, ...variants)).toEqual([`${rule} on faulty`]);
  });

  it("a sampler's one wait for each gradient is no stall, and one copy no fault", () => {
    const sampler = { dispatches: 50, waits: 50, evaluations: 50, deviceSeconds: 0.001 };
    const copying = { copySeconds: 0.008, deviceSeconds: 0.001 };
    expect(rulesFor(software, onGpu("sampler", sampler), onGpu("once", copying))).toEqual([]);
  });
});

it("judges by the times of a real GPU only", () => {
  const short = onGpu("short", { dispatches: 1000, deviceSeconds: 0.002, wallSeconds: 0.05 });
  expect([rulesFor(false, short), rulesFor(true, short)]).toEqual([
    ["launch-overhead on short"],
    [],
  ]);
});

it("quotes the cure's speed-up only from a real GPU", () => {
  const rule = gpuVariantsRule({ "transfer-bound": { fix: "Stay.", variant: "cured" } });
  const variants = [onGpu("faulty", { bytesUp: 8e7 }, 5), onGpu("cured")];
  const [[real], [software]] = [false, true].map((is) => rule(reportOn(is, { variants })));
  expect(real.fix).toBe("Stay.");
  expect(real.evidence).toContain("uploads 8.00 MB, for a speed-up of 5.0×");
  expect(software.evidence).not.toContain("speed-up");
});

describe("the break-even point", () => {
  /** The CPU takes a second for each 1,000 items. */
  function titles(gpuSeconds: (size: number) => number, software = false, agrees = true) {
    const variants = [variantWith("job", [1], { id: "cpu" }), { ...onGpu("gpu"), agrees }];
    const points = [100, 10_000, 1e6].flatMap((size) => [
      { variant: "cpu", size, seconds: around(size / 1000) },
      { variant: "gpu", size, seconds: around(gpuSeconds(size)) },
    ]);
    const report = reportOn(software, { variants, sizes: { unit: "items", points } });
    return breakEven(report).map(({ title }) => title);
  }

  it.each([
    [() => 50, "The GPU pays from about 50,000 items"],
    [() => 0.01, "The GPU pays at every size tried, from 100 items up"],
    [() => 2000, "The GPU does not pay, up to 1,000,000 items"],
    [(size: number) => size / 1005, "The GPU does not pay, up to 1,000,000 items"],
  ])("is where the curves cross, beyond the noise (%#)", (gpuSeconds, title) => {
    expect(titles(gpuSeconds)).toEqual([title]);
  });

  it("is not given for a software adapter, or for a wrong answer", () => {
    expect([...titles(() => 50, true), ...titles(() => 50, false, false)]).toEqual([]);
  });
});
