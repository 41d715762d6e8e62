import { expect, test } from "vitest";
import { ownSpans } from "./own-spans";

test("a library shows as the call into it, and the user's code that it calls back moves up", () => {
  const [OWN, LIBRARY] = [0, 1];
  const lane = {
    frame: [OWN, LIBRARY, LIBRARY, OWN, LIBRARY, LIBRARY, OWN],
    depth: [0, 1, 2, 3, 4, 2, 1],
    start: [0, 0, 0, 1, 2, 5, 8],
    duration: [9, 8, 5, 4, 1, 3, 1],
    calls: [0, 0, 0, 0, 0, 0, 0],
  };
  const { spans, rows } = ownSpans(lane, [false, true]);
  expect(rows).toEqual([0, 1, 3, 4, 6]);
  expect(spans).toMatchObject({ depth: [0, 1, 2, 3, 1], start: [0, 0, 1, 2, 8] });
});
