import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { allowedError, errorOf } from "./check";
import { asWritten, compiled, multiply, tuned } from "./cpu";
import { multiplications, partOf, randomProduct, shares, shrunk } from "./product";

const DTYPES = ["float32", "float64"] as const;

/** Small whole numbers, whose sums are exact in any order. */
function wholeProduct(sizes, dtype) {
  const product = randomProduct(sizes, dtype);
  for (const { values } of [product.a, product.b]) values.set(values.map((x) => Math.round(3 * x)));
  return product;
}

function byDefinition({ a, b }) {
  return Array.from({ length: a.rows * b.columns }, (_, index) => {
    const [i, j] = [Math.floor(index / b.columns), index % b.columns];
    const row = [...a.values.subarray(i * a.columns, (i + 1) * a.columns)];
    return row.reduce((sum, value, p) => sum + value * b.values[p * b.columns + j], 0);
  });
}

function twice(runnable) {
  runnable.run();
  runnable.run();
  return Array.from(runnable.result(), (value: number) => value + 0);
}

const side = fc.integer({ min: 1, max: 21 });
const smallSizes = fc.record({ m: side, k: side, n: side });

describe.each(DTYPES)("in %s", (dtype) => {
  it.each(Object.entries({ asWritten, compiled, tuned }))(
    "%s is exact on any small shape",
    (_, variant) => {
      fc.assert(
        fc.property(smallSizes, (sizes) => {
          const product = wholeProduct(sizes, dtype);
          expect(twice(variant(product))).toEqual(byDefinition(product));
        }),
        { numRuns: 50 },
      );
    },
  );

  it.each([
    [515, 3, 67],
    [4, 13, 101],
    [5, 2051, 9],
    [7, 9001, 1],
    [1, 1027, 131],
    [1, 1, 1],
    [130, 1, 130],
  ])("the tuned kernel is exact across its blocks' edges: %i × %i × %i", (m, k, n) => {
    const product = wholeProduct({ m, k, n }, dtype);
    expect(twice(tuned(product))).toEqual(byDefinition(product));
  });

  it("the check passes rounding, and catches one wrong element", () => {
    const sizes = { m: 70, k: 300, n: 90 };
    const product = randomProduct(sizes, dtype);
    const c = multiply(product);
    expect(errorOf(product, c)).toBeLessThan(allowedError(sizes, dtype));
    c[c.length - 1] += 1;
    expect(errorOf(product, c)).toBeGreaterThan(allowedError(sizes, dtype));
    c[0] = NaN;
    expect(errorOf(product, c)).toBe(1);
  });
});

it("workers' shares add up to the whole product", () => {
  const sizes = fc.record({ m: side, k: fc.oneof(side, fc.constant(400)), n: side });
  fc.assert(
    fc.property(sizes, fc.integer({ min: 1, max: 5 }), (whole, workers) => {
      const product = wholeProduct(whole, "float64");
      const total = Array.from({ length: whole.m * whole.n }, () => 0);
      for (const part of shares(whole, workers)) {
        for (const [index, value] of multiply(partOf(product, part)).entries()) {
          const row = part.m.from + Math.floor(index / part.n.count);
          total[row * whole.n + part.n.from + (index % part.n.count)] += value;
        }
      }
      expect(total).toEqual(byDefinition(product));
    }),
    { numRuns: 40 },
  );
});

it("a slice keeps to its budget, and is the whole where that fits", () => {
  expect(shrunk({ m: 1024, k: 1024, n: 1024 }, 3e7, 1)).toEqual({ m: 28, k: 1024, n: 1024 });
  expect(multiplications(shrunk({ m: 5000, k: 5000, n: 5000 }, 4e6, 64))).toBeLessThanOrEqual(4e6);
  expect(shrunk({ m: 3, k: 4, n: 5 }, 3e7, 64)).toEqual({ m: 3, k: 4, n: 5 });
});
