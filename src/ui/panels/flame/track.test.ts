import fc from "fast-check";
import { expect, test } from "vitest";
import { firstEndingAfter, toTrack } from "./track";

test("the search for the next span finds what a scan finds", () => {
  const cases = fc.tuple(fc.integer({ min: 1, max: 700 }), fc.nat(1500), fc.nat(700));
  fc.assert(
    fc.property(cases, ([count, time, skipped]) => {
      const start = Array.from({ length: count }, (_, row) => 2 * row);
      const [zeros, ones] = [0, 1].map((value) => start.map(() => value));
      const spans = { start, duration: ones, depth: zeros, frame: zeros, calls: ones };
      const from = Math.min(count, skipped);
      const scanned = start.findIndex((at, row) => row >= from && at + 1 > time);
      const found = firstEndingAfter(spans, toTrack("", spans, 1).levels[0], time, from);
      expect(found).toBe(scanned < 0 ? count : scanned);
    }),
  );
});
