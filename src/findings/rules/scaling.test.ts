import { describe, expect, it } from "vitest";
import { around, curveOf, reportWith } from "../../../test/support/timed-reports";
import type { ScalingPoint } from "../../report/schema";
import { coresToRequest } from "./cores-to-request";
import { poorScaling as rule } from "./scaling";

const COUNTS = [1, 2, 4, 8];
const even = (total: (workers: number) => number) => (workers: number) => ({
  workers,
  total: total(workers),
  most: total(workers) / workers,
});

const perfect = (name = "perfect") =>
  curveOf(
    name,
    COUNTS,
    (n) => 8 / n,
    even(() => 8),
  );
const lone = (name = "lone") =>
  curveOf(
    name,
    COUNTS,
    () => 8,
    () => ({ workers: 1, total: 8, most: 8 }),
  );
const serial = (name = "serial") =>
  curveOf(
    name,
    COUNTS,
    (n) => 2 + 6 / n,
    even(() => 6),
  );
const uneven = curveOf(
  "uneven",
  COUNTS,
  (n) => Math.max(3, 8 / n),
  (n) => ({ workers: n, total: 8, most: Math.max(3, 8 / n) }),
);
const crowded = curveOf(
  "crowded",
  COUNTS,
  (n) => 8 / Math.sqrt(n),
  even((n) => 8 * Math.sqrt(n)),
);

const findings = (scaling: ScalingPoint[], cores = 8) => rule(reportWith({ scaling }, cores));
const advice = (scaling: ScalingPoint[], cores = 8) =>
  coresToRequest(reportWith({ scaling }, cores))[0];

describe("why more workers did not help", () => {
  it.each([
    ["single-threaded", lone(), "at most 8.0×"],
    ["serial-fraction", serial(), "makes 25% serial, and predicts at most 4.0×"],
    [
      "load-imbalance",
      uneven,
      "took 67% of the workers' time, so even shares could gain at most 3.0×",
    ],
    ["oversubscribed", crowded, "2.8× the busy time"],
  ])("is %s", (id, scaling, figure) => {
    expect(findings(scaling)).toMatchObject([
      { rule: id, evidence: expect.stringContaining(figure) },
    ]);
  });

  it("finds nothing in good scaling, in one count, or in times too noisy to tell", () => {
    const noisy = [
      [8, 8, 8],
      [4, 7, 9],
    ].map((seconds, index) => ({ variant: "x", workers: index + 1, seconds }));
    expect([perfect(), perfect().slice(0, 1), noisy].flatMap((each) => findings(each))).toEqual([]);
  });

  it("gives curves with one cause one finding, with the figures of each", () => {
    const found = findings([
      ...lone("a"),
      ...lone("b"),
      ...serial("c"),
      ...serial("d"),
      ...serial("e"),
    ]);
    expect(found.map(({ title, variant }) => [title, variant])).toEqual([
      ["“a” and “b” use one core, however many they are given", "a"],
      ["Part of “c” and 2 others does not run in parallel", "c"],
    ]);
    expect(found[0].evidence).toMatch(/“a” takes .* “b” takes /);
  });

  it("does not blame the code for workers beyond the cores", () => {
    const flat = curveOf("x", COUNTS, (n) => 8 / Math.min(n, 2));
    const worse = curveOf("y", COUNTS, (n) => (n > 2 ? 6 : 8 / n));
    expect(findings(flat, 2)).toMatchObject([{ rule: "oversubscribed", severity: "info" }]);
    expect(findings([...flat, ...worse], 2)).toMatchObject([{ severity: "medium", variant: "y" }]);
  });
});

describe("the cores to request", () => {
  it("are the most that keep 70% efficiency", () => {
    const amdahl = curveOf("x", [1, 2, 4, 8, 16, 32, 64, 128], (n) => 0.02 + 0.98 / n);
    // 1 / (0.02 n + 0.98) is 77% at 16 and 62% at 32.
    expect(advice(amdahl, 128).title).toBe("Ask for 16 cores");
    expect(advice(amdahl, 128).fix).toContain("--cpus-per-task=16\n");
  });

  it("are for the code as it stands, with what sharing it out would allow", () => {
    expect(advice([...lone(), ...perfect()]).title).toBe(
      "Ask for 1 core now, and 8 once the work is shared out",
    );
  });

  it("are not raised by a small step that gains nothing", () => {
    expect(advice(curveOf("x", [3, 4], () => 5)).evidence).toContain("3 cores or fewer");
  });

  it("are not guessed from one count", () => {
    expect(advice(perfect(), 1)).toBeUndefined();
  });
});

describe("times that cannot carry advice", () => {
  const onTwo = (seconds: number[], top: Partial<ScalingPoint> = {}, base = {}) => [
    { variant: "x", workers: 1, seconds: around(8), ...base },
    { variant: "x", workers: 2, seconds, busy: { workers: 2, total: 16, most: 8 }, ...top },
  ];

  it.each([
    ["too noisy", onTwo([5.4, 9, 20])],
    ["too noisy", onTwo([4.2, 5, 7])],
    ["too busy", onTwo(around(8), { taken: 0.7 })],
    ["too busy", onTwo(around(4), {}, { taken: 0.5 })],
    ["too short", onTwo(around(8), { busy: lone()[1].busy }, { tooShort: true })],
    ["output differs", onTwo(around(4), { differs: true })],
  ])("are %s, and get no cause and no number", (why, scaling) => {
    expect(findings(scaling)).toEqual([]);
    expect(advice(scaling).title).toMatch(new RegExp(`^Cannot tell .*${why}`));
  });

  it("leave standing what neither load nor noise could have caused", () => {
    expect(advice(onTwo(around(5), { taken: 0.4 })).title).toBe("Ask for 2 cores");
    const counted = onTwo([5, 9, 20], { taken: 0.5, busy: lone()[1].busy });
    expect(findings(counted)).toMatchObject([{ rule: "single-threaded" }]);
  });
});
