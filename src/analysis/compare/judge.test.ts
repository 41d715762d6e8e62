import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { around } from "../../../test/support/timed-reports";
import { judge, ratioInterval } from "./judge";
import { criticalT } from "./student";

it.each([
  [0.05, 1, 12.7062],
  [0.05, 2.5, 3.57465],
  [0.05, 10, 2.22814],
  [0.0125, 4, 4.31466],
  [0.001, 1.3, 153.26589],
  [0.0001, 7.7, 7.31823],
  [0.05, 5000, 1.96044],
])("criticalT(%f, %f) is SciPy's t.isf", (alpha, freedom, expected) => {
  expect(criticalT(alpha, freedom) / expected).toBeCloseTo(1, 3);
});

it("gives the interval of SciPy's ttest_ind(trim=0.2) on the logs", () => {
  const a = [10.2, 9.8, 10.5, 11.9, 10.1, 9.9, 10.4];
  const b = [7.9, 8.3, 8.0, 7.7, 12.5, 8.1, 8.4, 8.2, 7.8, 8.6];
  const near = (...ends: number[]) => ends.map((end) => expect.closeTo(end, 5));
  expect(ratioInterval(a, b, 1)).toEqual(near(1.1978154, 1.31279652));
  expect(ratioInterval(a, b, 4)).toEqual(near(1.17736279, 1.33560182));
  expect(ratioInterval(a.slice(0, 3), b.slice(0, 4), 1)).toEqual(near(1.18925717, 1.36644337));
});

it("needs an effect of 5%, however small the noise", () => {
  const verdicts = [1.03, 1.08, 1 / 1.03, 1 / 1.08].map(
    (factor) => judge(around(1), around(factor), 1).verdict,
  );
  expect(verdicts).toEqual(["same", "slower", "same", "faster"]);
});

it("gives single runs no interval, and a verdict only on a wide gap", () => {
  expect(judge([78.05], [66.48], 1)).toMatchObject({ interval: null, verdict: "same" });
  expect(judge([74], around(52), 1)).toMatchObject({ interval: null, verdict: "faster" });
});

it("is finite, holds its estimate, and turns over when the sides do", () => {
  const times = fc.array(fc.double({ min: 1e-6, max: 1e4, noNaN: true }), { minLength: 2 });
  fc.assert(
    fc.property(times, times, fc.integer({ min: 1, max: 500 }), (a, b, comparisons) => {
      const { speedUp, interval } = judge(a, b, comparisons);
      const [low, high] = interval!;
      expect(low > 0 && low <= speedUp && speedUp <= high && high < Infinity).toBe(true);
      expect(judge(b, a, comparisons).interval![1] * low).toBeCloseTo(1, 6);
    }),
  );
});

describe("on simulated runs with 5% noise, 2% drift and one stall in twenty", () => {
  let state = 12_345;
  const uniform = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const normal = () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
  function runs(seconds: number) {
    const drifted = seconds * Math.exp(0.02 * normal());
    return Array.from(
      { length: 9 },
      () => drifted * Math.exp(0.05 * normal()) * (uniform() < 0.05 ? 2 : 1),
    );
  }
  const verdicts = (factor: number) =>
    Array.from({ length: 400 }, () => judge(runs(1), runs(factor), 4).verdict);

  it("claims a difference in under 5% of self-comparisons of four workloads", () => {
    expect(verdicts(1).filter((verdict) => verdict !== "same").length).toBeLessThan(5);
  });

  it("finds 30% of extra work nine times in ten", () => {
    expect(verdicts(1.3).filter((verdict) => verdict === "slower").length).toBeGreaterThan(360);
  });
});

it("a slowdown that other programs could have caused is no verdict, and a larger one still is", () => {
  const loaded = { before: 1, after: 2.5 };
  const times = (factor: number) => [1, 1.01, 0.99, 1.02, 0.98].map((each) => each * factor);
  expect(judge(times(1), times(2), 1).verdict).toBe("slower");
  expect(judge(times(1), times(2), 1, loaded).verdict).toBe("same");
  expect(judge(times(1), times(4), 1, loaded).verdict).toBe("slower");
  expect(judge(times(1), times(0.5), 1, loaded).verdict).toBe("faster");
});
