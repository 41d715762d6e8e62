import fc from "fast-check";
import { expect, test } from "vitest";
import { product } from "../../analysis/statistics";
import { chunksFor, cutsAcross, resizedChunks } from "./cost";
import { rangesOf } from "./selection";

const sizes = fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 1, maxLength: 3 });

test("the chunks that are advised for a selection fit the shape, and cure it", () => {
  const terms = fc.array(fc.constantFrom(":", "t", "0", "t:t+20"), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(sizes, terms, (shape, typed) => {
      const ranges = rangesOf(typed.slice(0, shape.length), shape);
      const grid = { shape, chunks: null, itemBytes: 4, filters: [1] };
      const chunks = chunksFor(grid, ranges);
      expect(chunks.filter((side, axis) => side > shape[axis])).toEqual([]);
      expect(4 * product(chunks)).toBeLessThanOrEqual(2 ** 20);
      expect(cutsAcross({ ...grid, chunks }, ranges)).toBe(false);
    }),
  );
});

test("a dataset that has only begun to grow is not given tiny chunks", () => {
  const grid = { shape: [2, 16], chunks: [200_000, 16], itemBytes: 8, filters: [1] };
  expect(resizedChunks(grid)).toEqual([256, 16]);
});
