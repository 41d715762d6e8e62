import { resolve } from "node:path";
import { expect, test } from "vitest";
import { asker } from "../../src/domains/python/fix/ask";
import { Project, PYTHON } from "./fix-support";

/** An original array, an edit's, and whether they are the same answer. */
const CASES: [string, string, boolean][] = [
  ["[0.1 + 0.2, np.nan, -np.inf]", "[0.3, np.nan, -np.inf]", true],
  ["[1.5, 2.5, 1e-17]", "[1.5, 2.5, -1e-17]", true],
  ["np.float32([1.5])", "np.float32([1.500001])", true],
  ["[1.5 + 1j]", "[1.5 + 1e-14 + 1j]", true],
  ["[1.5]", "[1.500001]", false],
  ["[1e9, 0.5, 0.25]", "[1e9, 0.5, 0.2501]", false],
  ["[1.5, np.nan]", "[1.5, 0]", false],
  ["[np.inf]", "[1e308]", false],
  ["[2**60 + 1]", "[2**60]", false],
  ["np.float32([50_000])", "np.float32([50_001])", false],
  ["[1, 2]", "[1.0, 2.0]", false],
  ["[0.5]", "np.float32([0.5])", false],
  ["[[1, 2]]", "[1, 2]", false],
  ["['ab']", "['ac']", false],
  ["np.array([(1, 0.3)], 'i8,f8')", "np.array([(1, 0.1 + 0.2)], 'i8,f8')", true],
  ["np.array([(1, 0.3)], 'i8,f8')", "np.array([(2, 0.3)], 'i8,f8')", false],
];

test.skipIf(!PYTHON)("arrays in files are compared by value, within their type's tolerance", () => {
  const project = new Project();
  const saves = CASES.map(([a, b], at) => `np.save("${at}a", ${a}); np.save("${at}b", ${b})`);
  expect(project.python(["import numpy as np", ...saves].join("\n"))).toBe("");
  const ask = asker(PYTHON, resolve("recorder"), project.cwd);
  const pairs = CASES.map((_, at) => ({
    kind: "npy" as const,
    originals: [`${at}a.npy`],
    actual: `${at}b.npy`,
  }));
  const found = ask("files", { pairs }).map((tally, at) => [
    ...CASES[at].slice(0, 2),
    tally && !tally.difference,
  ]);
  expect(found).toEqual(CASES);
});
