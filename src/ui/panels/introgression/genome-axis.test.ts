import fc from "fast-check";
import { expect, test } from "vitest";
import { extremes, MOST_DRAWN } from "./genome-axis";

test("thinning many windows keeps their order, and a lone peak or trough wherever it is", () => {
  fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 9000 }),
      fc.nat(),
      fc.constantFrom(-5, 5),
      (length, at, y) => {
        const points = Array.from({ length }, (_, x) => ({ x, y: Math.sin(x) }));
        points[at % length].y = y;
        const kept = extremes(points);
        expect(kept.length).toBeLessThanOrEqual(MOST_DRAWN);
        expect(kept).toContain(points[at % length]);
        expect(kept.every(({ x }, index) => index === 0 || x > kept[index - 1].x)).toBe(true);
      },
    ),
    { numRuns: 30 },
  );
});
