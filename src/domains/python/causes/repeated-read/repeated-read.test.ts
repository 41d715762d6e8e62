import { expect, test } from "vitest";
import { rewritten } from "../../../../../test/support/python";
import { detectRepeatedRead } from "./detect";

/** The first of the loop's lines opens a file 100 times. */
function fixed(lines: string[], rereads = 99): string | undefined {
  const source = [
    "import json",
    "import numpy as np",
    "for i in range(100):",
    ...lines.map((line) => `    ${line}`),
  ];
  const counts = { reads: 100, writes: 0, appends: 0, rereads, bytes: 1e6 };
  const opened = [
    { file: "main.py", line: 4, path: "/a", ...counts, existed: true, readFirst: true },
  ];
  return rewritten(detectRepeatedRead, source.join("\n"), { trips: 100, process: { opened } })?.[0];
}

const LOAD = 'table = np.loadtxt("a")  # hot';

test("a read goes before the loop", () => {
  expect(fixed([LOAD, "print(table[i])"])).toContain(
    'table = np.loadtxt("a")\nfor i in range(100):\n    print(table[i])',
  );
});

test("a with block goes whole", () => {
  expect(
    fixed(['with open("a") as f:', "    table = json.load(f)  # hot", "print(table[i])"]),
  ).toContain('with open("a") as f:\n    table = json.load(f)\nfor i in range(100):');
});

test("contents that are changed are copied", () => {
  expect(fixed([LOAD, "table *= i", "print(table)"])).toContain(
    "table = copy.deepcopy(same_table)",
  );
});

test("a write that this run did not reach stands in the way", () => {
  expect(fixed([LOAD, 'if table[i] < 0: np.savetxt("a", -table)'])).toBe(
    "The file may be written between the reads.",
  );
});

test("a file that changes, or is read in parts, is left alone", () => {
  expect(fixed([LOAD, "print(table)"], 0)).toBeUndefined();
  expect(
    fixed(['with open("a") as f:', "    f.seek(i)", "    print(f.read(9))  # hot"]),
  ).toBeUndefined();
});
