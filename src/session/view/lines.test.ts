import { expect, test } from "vitest";
import { isInBlock } from "./lines";

test("a function runs from its decorator to the next line that is not indented under it", () => {
  const lines = [
    "class Grid:",
    "    @cached",
    "    def step(",
    "        self,",
    "    ):",
    "# a remark",
    "        return 1",
    "    size = 3",
    "    def other(self):",
    "        return 2",
  ];
  const held = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10].filter((line) => isInBlock(lines, 2, line));
  expect(held).toEqual([2, 3, 4, 5, 7]);
});
