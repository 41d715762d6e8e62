/** The pins are worth nothing if their matcher lets a change through. */
import { expect, test } from "vitest";
import { condense } from "./support/condense";
import { differences } from "./support/differences";

const rows = () => Array.from({ length: 50 }, (_, at) => ({ name: `r${at}`, value: at / 7 }));
const pinned = () => ({ id: "a", p: 1e-20, gap: null, zero: 0, pair: [1, 2], rows: rows() });

function differencesAfter(change: (value: ReturnType<typeof pinned>) => unknown) {
  const value = pinned();
  change(value);
  return differences(condense(pinned()), condense(value));
}

test.each<[string, Parameters<typeof differencesAfter>[0]]>([
  ["a changed text", (value) => (value.id = "b")],
  ["a changed tiny number", (value) => (value.p *= 1.001)],
  ["a zero that became null", (value) => Object.assign(value, { zero: null })],
  ["a lost null", (value) => Reflect.deleteProperty(value, "gap")],
  ["a longer list", (value) => value.pair.push(3)],
  ["a number deep in a long list", (value) => (value.rows[30].value += 1e-5)],
  ["a text deep in a long list", (value) => (value.rows[30].name = "")],
  ["a field lost deep in a long list", (value) => Reflect.deleteProperty(value.rows[30], "value")],
  ["a long list in another order", (value) => value.rows.push(...value.rows.splice(20, 1))],
])("the matcher sees %s", (_, change) => {
  expect(differencesAfter(change)).not.toEqual([]);
});

test("the matcher allows new fields and rounding", () => {
  const change = (value: ReturnType<typeof pinned>) => {
    for (const part of [value, ...value.rows]) Object.assign(part, { added: 1 });
    value.pair[0] += 1e-12;
  };
  expect(differencesAfter(change)).toEqual([]);
});
