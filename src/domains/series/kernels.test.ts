import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { differences } from "../../../test/support/close";
import { UNTRACED } from "../../../test/support/gpu-cases";
import { seriesCases } from "../../../test/support/numeric-cases";
import { sliceFor, VARIANTS, type VariantId } from "./variants";
import { asWritten, tuned } from "./cpu";
import { cut, cutValues, shares } from "./paths";
import { errorOf, referenceAverages } from "./reference";

const GAPPED = [NaN, 2, NaN, NaN, 8, -1, Infinity, 5];

describe("the reference", () => {
  const averages = (values: number[], lookback: number) => {
    const shape = { paths: 1, steps: values.length, pathMajor: true };
    return [...referenceAverages(Float64Array.from(values), shape, 2 / (lookback + 1))];
  };

  // From pandas 3.0: Series(GAPPED).ewm(span=lookback, adjust=False).mean()
  it.each([
    [1, [2, 2, 2, 8, -1, -1, 5]],
    [4, [2, 2, 2, 5.896103896103896, 3.137662337662338, 3.137662337662338, 4.11784005468216]],
    [90, [2, 2, 2, 2.1377238122824935, 2.068762849375186, 2.068762849375186, 2.1346008305443473]],
  ])("treats gaps as pandas does, with a lookback of %i", (lookback, expected) => {
    const [first, ...rest] = averages(GAPPED, lookback);
    expect(first).toBeNaN();
    expect(differences(rest, expected, 1e-14)).toEqual([]);
  });

  it("is the weighted sum that the recurrence unrolls to", () => {
    const series = fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 1, maxLength: 50 });
    fc.assert(
      fc.property(series, fc.integer({ min: 1, max: 200 }), (values, lookback) => {
        const a = 2 / (lookback + 1);
        const terms = values.map((x, t) => (t ? a : 1) * (1 - a) ** (values.length - 1 - t) * x);
        const expected = terms.reduce((total, term) => total + term);
        expect(averages(values, lookback).at(-1)).toBeCloseTo(expected, 9);
      }),
    );
  });
});

it.each([asWritten, tuned])("%o matches it in any shape and layout, and in shares", (variant) => {
  fc.assert(
    fc.property(
      seriesCases(21),
      fc.integer({ min: 1, max: 3 }),
      ({ problem, reference }, workers) => {
        for (const block of shares({ first: 0, ...problem }, Math.min(workers, problem.paths))) {
          const part = cut(problem, block);
          const runnable = variant(part, UNTRACED);
          runnable.run();
          const expected = cutValues(reference, problem, block);
          expect(errorOf(runnable.result(), expected, part)).toBeLessThan(1e-13);
        }
      },
    ),
  );
});

it("finds an error in a cheap path beside a dear one, and takes NaN for one", () => {
  const shape = { paths: 2, steps: 2, pathMajor: false };
  const reference = Float64Array.of(1e9, 1, 1e9, 2);
  expect(errorOf([1e9, 1, 1e9, 2.5], reference, shape)).toBe(0.25);
  expect(errorOf([1e9, NaN, 1e9, 2], reference, shape)).toBeNaN();
});

it("gives every variant a slice that has something in it, and fits the input", () => {
  const shape = fc.record({
    paths: fc.integer({ min: 1, max: 1e6 }),
    steps: fc.integer({ min: 2, max: 5e7 }),
  });
  const id = fc.constantFrom(...(Object.keys(VARIANTS) as VariantId[]));
  fc.assert(
    fc.property(id, shape, fc.boolean(), (variant, whole, { software }) => {
      const { paths, steps } = sliceFor(variant, whole, { software });
      expect(paths >= 1 && paths <= whole.paths && steps >= 2 && steps <= whole.steps).toBe(true);
      expect(paths * steps).toBeLessThanOrEqual(1e7);
    }),
  );
});
