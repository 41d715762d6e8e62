import { afterAll, expect, test } from "vitest";
import { whyslow } from "./support/command";
import { scratch } from "./support/fixtures";
import { binaryProfile, call, printedProfile } from "./support/programs";

const folder = scratch(afterAll);
const program = call("a.py:main", 1, 2000, call("a.py:step;\nnext", 3, 1000));

test("a profile and its saved Report export the same stacks, in microseconds", () => {
  const profile = folder.write("run.prof", binaryProfile(program));
  whyslow(["run", profile, "--out", folder.path("run.json")]);
  for (const source of [profile, folder.path("run.json")]) {
    expect(whyslow(["export", source, "--format", "folded"]).stdout).toBe(
      "main (a.py:1) 2000\nmain (a.py:1);step, next (a.py:1) 3000\n",
    );
  }
});

test("a printed table has no stacks to export", () => {
  const { status, stderr } = whyslow(["export", folder.write("run.txt", printedProfile(program))]);
  expect([status, stderr]).toEqual([2, expect.stringContaining("use the .prof file")]);
});
