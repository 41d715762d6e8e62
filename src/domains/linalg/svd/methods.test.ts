import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { randomMatrix } from "../matrix";
import { allowedError, errorsOf } from "./accuracy";
import { decompose } from "./decomposition";
import { plain } from "./plain";
import { spectrumOf } from "./spectrum";
import { tuned } from "./tuned";

function matrixOf(rows: number, columns: number, at: (i: number, j: number) => number) {
  const values = Float64Array.from({ length: rows * columns }, (_, index) =>
    at(Math.floor(index / columns), index % columns),
  );
  return { rows, columns, values };
}

/** The sine transform's columns are orthonormal, so these are its singular values by construction. */
function withSpectrum(rows: number, columns: number, s: number[]) {
  const sine = (size: number, i: number, k: number) =>
    Math.sqrt(2 / (size + 1)) *
    Math.sin((Math.PI * (((i + 1) * (k + 1)) % (2 * size + 2))) / (size + 1));
  return matrixOf(rows, columns, (i, j) =>
    s.reduce(
      (sum, value, k) => sum + sine(rows, i, k) * value * sine(columns, j, s.length - 1 - k),
      0,
    ),
  );
}

describe.each([
  ["plain", () => plain],
  ["tuned", tuned],
])("the %s SVD", (_, method) => {
  function expectSound(matrix) {
    const reused = method();
    decompose(randomMatrix(matrix.rows, matrix.columns, 9), reused);
    const found = decompose(matrix, reused);
    const { reconstruction, orthogonality } = errorsOf(matrix, found);
    expect(Math.max(reconstruction, orthogonality)).toBeLessThan(allowedError(matrix));
    expect([...found.s]).toEqual([...found.s].map(Math.abs).toSorted((a, b) => b - a));
    return found;
  }

  it.each([
    [40, 40],
    [45, 40],
    [301, 40],
    [40, 123],
  ])("finds singular values from 1 down to 1e-13 in %i × %i", (rows, columns) => {
    const expected = Array.from({ length: 40 }, (_, k) => 10 ** (-k / 3));
    const { s, u, v } = expectSound(withSpectrum(rows, columns, expected));
    expect([u.rows, u.columns, v.rows, v.columns]).toEqual([rows, 40, columns, 40]);
    for (const [k, value] of expected.entries()) expect(Math.abs(s[k] - value)).toBeLessThan(2e-15);
  });

  it("agrees with NumPy on Hilbert's matrix", () => {
    // numpy.linalg.svd(scipy.linalg.hilbert(8), compute_uv=False)
    const expected = [
      1.6959389969219494, 0.2981252113169307, 0.02621284357811904, 0.00146768811774184,
      5.436943369750271e-5, 1.294332091877498e-6, 1.798873745703479e-8, 1.1115389796568441e-10,
    ];
    const { s } = expectSound(matrixOf(8, 8, (i, j) => 1 / (i + j + 1)));
    for (const [k, value] of expected.entries()) expect(Math.abs(s[k] - value)).toBeLessThan(2e-15);
  });

  it.each([
    ["zeros", matrixOf(9, 5, () => 0), 0],
    ["ones", matrixOf(70, 60, () => 1), 1],
    ["repeated values", withSpectrum(50, 30, [2, 2, 2, 1, 1]), 5],
    ["a shift", matrixOf(20, 20, (i, j) => Number(j === i + 1)), 19],
    ["one row", randomMatrix(1, 33, 1), 1],
    ["huge values", matrixOf(6, 6, (i, j) => 1e280 * Math.min(i, j)), 5],
    ["tiny values", matrixOf(6, 6, (i, j) => 1e-280 * Math.min(i, j)), 5],
    ["graded rows", matrixOf(30, 30, (i, j) => 1e-10 ** i * Math.cos(i * j)), 2],
  ])("keeps U and V orthogonal, and finds the rank, of %s", (_, matrix, rank) => {
    expect(spectrumOf(matrix, expectSound(matrix).s).rank).toBe(rank);
  });

  it("rebuilds any small matrix, however sparse or badly scaled", () => {
    const side = fc.integer({ min: 1, max: 11 });
    const value = fc.oneof(
      fc.constantFrom(0, 0, 1, -1),
      fc.double({ min: -1e3, max: 1e3, noNaN: true }),
    );
    const values = fc.array(value, { minLength: 121, maxLength: 121 });
    fc.assert(
      fc.property(side, side, values, (rows, columns, drawn) => {
        fc.pre(drawn.slice(0, rows * columns).some((each) => Math.abs(each) > 1e-290));
        const { s } = expectSound(matrixOf(rows, columns, (i, j) => drawn[i * columns + j]));
        expect(s).toHaveLength(Math.min(rows, columns));
      }),
    );
  });
});

it("the check catches a wrong value, and vectors that are not orthogonal", () => {
  const matrix = randomMatrix(12, 8, 1);
  const found = decompose(matrix, plain);
  found.s[7] *= 1 + 1e-9;
  expect(errorsOf(matrix, found).reconstruction).toBeGreaterThan(allowedError(matrix));
  found.v.values[3] += 1e-9;
  expect(errorsOf(matrix, found).orthogonality).toBeGreaterThan(allowedError(matrix));
});
