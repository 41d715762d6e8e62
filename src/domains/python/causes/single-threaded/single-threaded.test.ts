import { expect, test } from "vitest";
import { programOf } from "../../../../../test/support/python";
import { descendants } from "../../syntax/query";
import { hasIndependentTrips } from "./independence";

test.for([
  ["results.append(np.median(data[k]))", true],
  ["total += np.median(data[k])", true],
  ["out[k] = np.median(rng.random(9))", true],
  ["total = np.cos(total)", false],
  ["out[k] = out[k - 1] + 1", false],
  ["results.append(len(results))", false],
  ["if data[k] > 1: break", false],
] as const)("whether trips are independent: %s", ([body, isIndependent]) => {
  const program = programOf(`
    import numpy as np
    rng = np.random.default_rng()
    results, total, out = [], 0, np.zeros(9)
    for k in range(9):
        ${body}
  `);
  const [loop] = descendants(program.module("main.py")!, "For");
  expect(hasIndependentTrips(program, loop)).toBe(isIndependent);
});
