import fc from "fast-check";
import { expect, test } from "vitest";
import { z } from "../report/zod";
import { formatSetting, parseSettings } from "./settings";

const schema = z.object({
  n: z.int().positive().default(3),
  rate: z.number().optional(),
  on: z.boolean().optional(),
  names: z.array(z.string()).optional(),
});

test.each(["5000000", "5e6", "5,000,000", "5_000_000", " 5 000 000 "])(
  "%j is five million",
  (n) => {
    expect(parseSettings(schema, { n }).n).toBe(5e6);
  },
);

test.each([
  { n: "1,5" },
  { n: "2.5" },
  { n: "0x10" },
  { n: "-1" },
  { rate: "0,100" },
  { rate: "Infinity" },
  { on: "maybe" },
  { other: "1" },
])("%j is refused by name", (settings) => {
  expect(() => parseSettings(schema, settings)).toThrow(Object.keys(settings)[0]);
});

test("a bound is put in plain words", () => {
  expect(() => parseSettings(schema, { n: "0" })).toThrow(
    '“n” (--set n) cannot be "0": it must be above 0.',
  );
});

test("an empty setting is the default", () => {
  expect(parseSettings(schema, { n: "", on: "False" })).toEqual({ n: 3, on: false });
});

test("any list of names survives being written as a setting", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ minLength: 1 }), { minLength: 1 }), (names) => {
      expect(parseSettings(schema, { names: formatSetting(names) }).names).toEqual(names);
    }),
  );
});
