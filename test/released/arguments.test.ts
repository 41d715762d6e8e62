/** Spellings of a command line that scripts may rely on. */
import { describe, expect, test } from "vitest";
import { workspace } from "./support/workspace";

const TABLE = "cores,time\n1,60\n2,31\n";
const here = workspace({ times: TABLE, "-5": TABLE, svd: TABLE, "folder/times": TABLE });

describe("run", () => {
  test.each([
    ["--json --label=a=b --set=unit=hours times", { label: "a=b", params: { unit: "hours" } }],
    // --set takes one value, so the word after that is an operand.
    ["--set unit=hours command --json times", { params: { unit: "hours" } }],
    [
      "times --json --label a --set unit=hours --json --label=-5 --set unit=MINUTES",
      { label: "-5", params: { unit: "minutes" } },
    ],
    ["--label - --json -- -5", { label: "-", input: { file: "-5" } }],
    ["--json --label= --set unit= folder", { label: "", input: { file: "folder/times" } }],
    // A file wins over the study of the same name.
    ["svd --json", { input: { file: "svd" } }],
  ])("%s", (line, expected) => {
    expect(here.json(`run ${line}`)).toMatchObject({ study: "command", ...expected });
  });

  test("prints text without --json, and saves JSON all the same", () => {
    expect(here.output("run times --out first.json --out last.json")).toMatch(/^[^{]/);
    expect(JSON.parse(here.read("last.json")).study).toBe("command");
    expect(() => here.read("first.json")).toThrow(/ENOENT/);
  });

  test("lets --workers win over --set, and reads numbers as people write them", () => {
    const sets =
      "--set workers=3 --set samples=+3 --set paths=2.0 --set steps=1e1 --set seed=1_000";
    expect(here.json(`run ema --json --workers 1 ${sets}`).params).toMatchObject({
      workers: 1,
      samples: 3,
      paths: 2,
      steps: 10,
      seed: 1000,
    });
  });
});
