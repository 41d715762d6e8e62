import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { differenceOf, flatten, precisionOf } from "./results";

describe("a result", () => {
  it("is its numbers in order, with an object's keys sorted", () => {
    const result = { b: [1, [true, 3n]], a: Float32Array.of(0.5) };
    expect(flatten(result)).toEqual({
      values: Float64Array.of(0.5, 1, 1, 3),
      precision: "float32",
    });
  });

  it.each([
    [Math.PI, Math.fround(Math.PI), "float32"],
    [1.00001, 1, "float64"],
    [8_388_607, 8_388_606, "float64"],
  ])("of %d against %d is compared in %s", (found, reference, precision) => {
    expect(precisionOf(flatten(found), flatten(reference))).toBe(precision);
  });

  it("is refused if it contains itself", () => {
    const loop: unknown[] = Array.from({ length: 1000 }, () => 1);
    loop.unshift(loop);
    expect(() => flatten(loop)).toThrow("contains itself");
  });

  it("matches itself, and nothing shorter or with another NaN", () => {
    fc.assert(
      fc.property(fc.float64Array({ minLength: 1 }), (values) => {
        expect(differenceOf(values, values.slice())).toBe(0);
        expect(differenceOf(values.subarray(1), values)).toBe(Infinity);
        const other = values.with(0, Number.isNaN(values[0]) ? 1 : NaN);
        expect(differenceOf(other, values)).toBe(Infinity);
      }),
    );
  });
});
