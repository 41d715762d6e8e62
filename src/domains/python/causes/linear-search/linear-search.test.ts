import { expect, test } from "vitest";
import { changing, INT, list, rewritten } from "../../../../../test/support/python";
import { detectLinearSearch } from "./detect";

function fixed(lines: string[], ids = list(5000)): string | undefined {
  const source = [
    "ids = list(range(5000))",
    "for key in range(1000):",
    ...lines.map((line) => `    ${line}`),
  ];
  return rewritten(detectLinearSearch, source.join("\n"), {
    values: { ids, key: changing(INT) },
  })?.[0];
}

const ASK = "print(key in ids)  # hot";

test("a set is made before the loop", () => {
  expect(fixed([ASK])).toContain(
    "ids_set = set(ids)\nfor key in range(1000):\n    print(key in ids_set)",
  );
});

test("the set follows what is appended", () => {
  expect(fixed([ASK, "ids.append(key)"])).toContain("    ids.append(key)\n    ids_set.add(key)");
});

test.each(["ids.pop()", "ids[0] = key", "del ids[0]"])("%s stands in the way", (change) => {
  expect(fixed([ASK, change])).toBe("`ids` may be changed between searches.");
});

test("a dictionary gives the first position, and its error is caught too", () => {
  const text = fixed([
    "try:",
    "    print(ids.index(key))  # hot",
    "except ValueError:",
    "    pass",
  ]);
  expect(text).toContain("reversed(list(enumerate(ids)))");
  expect(text).toContain("except (KeyError, ValueError):");
});

test("items that cannot be hashed stand in the way", () => {
  expect(fixed([ASK], list(5000, "dict"))).toBe("The items may not be hashable.");
});

test("a short list and a set are left alone", () => {
  expect(fixed([ASK], list(12))).toBeUndefined();
  expect(fixed([ASK], { kind: "set", type: "set", length: 5000 })).toBeUndefined();
});
