import fc from "fast-check";
import { expect, it } from "vitest";
import { digestOf } from "./input";

const hashOf = (input: unknown) => digestOf(input).hash;

it("gives a copy of any input the same digest", () => {
  const inputs = fc.anything({
    withTypedArray: true,
    withMap: true,
    withSet: true,
    withBigInt: true,
  });
  fc.assert(
    fc.property(inputs, (input) => {
      expect(digestOf(structuredClone(input))).toEqual(digestOf(input));
    }),
  );
});

it.each([
  (input) => input.values.reverse(),
  (input) => input.rows[1].push(0),
  (input) => input.people.reverse(),
  (input) => input.seen.add("b"),
  (input) => input.index.set("a", 2),
  (input) => (input.memo = {}),
])("notices a change anywhere in an input that contains itself (%#)", (change) => {
  const input = {
    values: Float32Array.of(1, 2),
    rows: [[1], [2]],
    people: [{ name: "a" }, { name: "b" }],
    seen: new Set(["a"]),
    index: new Map([["a", 1]]),
  };
  Object.assign(input, { input });
  const before = digestOf(input);
  change(input);
  expect(before.numbers).toBe(5);
  expect(hashOf(input)).not.toBe(before.hash);
});
