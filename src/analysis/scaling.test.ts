import fc from "fast-check";
import { expect, it } from "vitest";
import { curveOf, reportWith } from "../../test/support/timed-reports";
import { scalingCurves } from "./scaling";

it("recovers the serial share of times that follow Amdahl's law", () => {
  fc.assert(
    fc.property(fc.double({ min: 0, max: 1, noNaN: true }), (share) => {
      const scaling = curveOf("x", [8, 1, 4, 2], (workers) => 7 * (share + (1 - share) / workers));
      expect(scalingCurves(reportWith({ scaling }))[0].serialFraction).toBeCloseTo(share, 9);
    }),
  );
});

it("leaves workers beyond the cores out of the fit", () => {
  const scaling = curveOf("x", [1, 2, 4, 8], (workers) => 8 / Math.min(workers, 2));
  expect(scalingCurves(reportWith({ scaling }, 2))[0].serialFraction).toBe(0);
  expect(scalingCurves(reportWith({ scaling }, 1))[0].serialFraction).toBeNull();
});

it("measures efficiency from the fewest workers, which need not be one", () => {
  const [{ points }] = scalingCurves(
    reportWith({ scaling: curveOf("x", [16, 64], (n) => (n === 16 ? 30 : 10)) }),
  );
  expect(points.map(({ speedUp, efficiency }) => [speedUp.value, efficiency.value])).toEqual([
    [1, 1],
    [3, 0.75],
  ]);
});
