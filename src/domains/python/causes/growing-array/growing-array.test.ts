import { expect, test } from "vitest";
import { array, changing, list, rewritten } from "../../../../../test/support/python";
import { detectGrowingArray } from "./detect";

function fixed(
  lines: string[],
  rows = changing(array([1, 600]), array([1000, 600])),
): string | undefined {
  const head = [
    "import numpy as np",
    "import pandas as pd",
    "row = np.ones(600)",
    "rows = start()",
    "for i in range(1000):",
  ];
  const source = [...head, ...lines.map((line) => `    ${line}`)].join("\n");
  return rewritten(detectGrowingArray, source, {
    values: { rows, row: changing(array([600])) },
  })?.[0];
}

const STACK = "rows = np.vstack([rows, row])  # hot";

test("the pieces are joined once, and not at all after no trips", () => {
  expect(fixed([STACK])).toContain(
    "    rows_parts.append(row)\nif rows_parts:\n    rows = np.vstack([rows, *rows_parts])",
  );
});

test("a piece that is changed in place is copied", () => {
  expect(fixed(["row += 1", STACK])).toContain("rows_parts.append(np.array(row))");
});

test("an array that is read while it grows stays whole", () => {
  expect(fixed([STACK, "print(rows.mean())"])).toContain("    rows = stacked(rows, row)\n");
});

test("one that is read while it grows at its front is left", () => {
  expect(fixed(["rows = np.vstack([row, rows])  # hot", "print(rows[0])"])).toBe(
    "`rows` is read while it grows.",
  );
});

test("a table of one row becomes a dictionary", () => {
  const text = fixed([
    'rows = pd.concat([rows, pd.DataFrame({"i": [i]})], ignore_index=True)  # hot',
  ]);
  expect(text).toContain('rows_parts.append({"i": i})');
  expect(text).toContain("pd.concat([rows, pd.DataFrame(rows_parts)], ignore_index=True)");
});

test("a list that has another name is not changed in place", () => {
  const text = fixed(
    ["before = rows", "rows = rows + [i]  # hot", "print(len(before))"],
    changing(list(1), list(9000)),
  );
  expect(text).toBe("`rows` may have other names, which would see it change.");
});

test("a window that slides does not grow", () => {
  expect(fixed(["rows = np.vstack([rows[1:], row])  # hot"])).toBeUndefined();
});
