import { expect, test } from "vitest";
import { FORMAT } from "./schema";
import { upgrade } from "./upgrade";

const FUTURE = {
  newest: 3,
  upgrades: {
    1: ({ time, ...rest }) => ({ ...rest, times: time.map(Number) }),
    2: (stored) => ({ ...stored, total: stored.times.reduce((a, b) => a + b) }),
  },
};

test("a Report takes every step from its own format on, in order", () => {
  const newest = { format: 3, times: [1, 2], total: 3 };
  expect(upgrade({ format: 1, time: ["1", "2"] }, "old.json", FUTURE)).toEqual(newest);
  expect(upgrade({ format: 2, times: [1, 2] }, "old.json", FUTURE)).toEqual(newest);
  expect(upgrade(newest, "new.json", FUTURE)).toBe(newest);
});

test.each([{ format: 1 }, { format: 0 }, { format: 1.5 }, { format: -Infinity }])(
  "one that no step can read is refused by name: %o",
  (stored) => expect(() => upgrade(stored, "old.json", FUTURE)).toThrow(/^old.json: .*damaged/),
);

test("a newer format is refused, with what to do", () => {
  expect(() => upgrade({ format: FORMAT + 1 }, "new.json")).toThrow(/newer whyslow.*Update/);
});
