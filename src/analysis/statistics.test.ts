import fc from "fast-check";
import { expect, it } from "vitest";
import { exceedsNoise, largest, median, medianEstimate, speedUp, twoSidedP } from "./statistics";

const upTo = (n: number) => Array.from({ length: n }, (_, index) => n - index);

it.each([
  [6, 1, 6],
  [9, 2, 8],
  [20, 6, 15],
  [100, 40, 61],
])("the median of 1 to %i has SciPy's quantile_test interval", (n, low, high) => {
  expect(medianEstimate(upTo(n))).toEqual({ value: (n + 1) / 2, low, high });
});

it("gives the whole range where there are too few samples for an interval", () => {
  expect(medianEstimate([3, 1, 2])).toEqual({ value: 2, low: 1, high: 3 });
});

it("sorts as numbers, and takes lists of any length", () => {
  expect(median([10, 9, 100])).toBe(10);
  expect(largest(upTo(300_000))).toBe(300_000);
});

it("trims the ratios by Mann and Whitney's critical value, which is 8 for 7 and 7", () => {
  const [before, after] = [
    [20, 21, 23, 26, 30, 35, 41],
    [7, 8, 11, 13, 17, 19, 22],
  ];
  const ratios = before.flatMap((a) => after.map((b) => a / b)).toSorted((a, b) => a - b);
  expect(speedUp(before, after)).toEqual({ value: 2, low: ratios[8], high: ratios[40] });
});

it("finds no difference between samples and themselves", () => {
  const times = fc.array(fc.double({ min: 1e-6, max: 1e3, noNaN: true }), { minLength: 1 });
  fc.assert(
    fc.property(times, (each) => void expect(exceedsNoise(speedUp(each, each))).toBe(false)),
  );
});

it.each([
  [0.5, 0.6170750774519738],
  [-1.96, 0.04999579029644087],
  [3, 0.0026997960632601866],
  [10, 1.523970604832094e-23],
  [30, 9.813427854295816e-198],
])("twoSidedP(%f) is SciPy's", (z, p) => {
  expect(twoSidedP(z) / p).toBeCloseTo(1, 9);
});
