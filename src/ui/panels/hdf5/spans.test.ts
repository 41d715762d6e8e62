import fc from "fast-check";
import { expect, test } from "vitest";
import { spansOf } from "./spans";

test("the picture paints the chunks that hold a wanted value, and no others", () => {
  const size = fc.integer({ min: 1, max: 40 });
  fc.assert(
    fc.property(fc.record({ start: fc.nat(50), count: size, step: size }), size, (range, side) => {
      const { start, count, step } = range;
      const hit = Array.from({ length: count }, (_, at) => Math.floor((start + at * step) / side));
      const painted = spansOf(range, side, 0).flatMap(([from, to]) =>
        Array.from({ length: (to - from) / side }, (_, at) => from / side + at),
      );
      expect(painted).toEqual([...new Set(hit)]);
    }),
  );
});
