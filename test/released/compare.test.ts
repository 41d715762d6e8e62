import { beforeAll, describe, expect, test } from "vitest";
import { binaryProfile } from "../support/programs";
import { storedLinks } from "../support/stored";
import { rowByRow } from "./inputs/profiles";
import { columnsOf } from "./support/tables";
import { masked } from "./support/views";
import { workspace } from "./support/workspace";

const here = workspace({
  "before.prof": binaryProfile(rowByRow()),
  "after.prof": binaryProfile(rowByRow(20)),
});

beforeAll(() => {
  const slower = JSON.parse(here.read("stored/svd.json"));
  slower.variants[1].seconds = slower.variants[1].seconds.map((time: number) => 3 * time);
  here.write({ "slower.json": JSON.stringify({ ...slower, params: { ...slower.params, n: 9 } }) });
});

const WORDING = [/^\.workloads\.name$/, /^\.differences\./];

describe("compare", () => {
  test.each([
    ["builds", ["stored/command.json"]],
    ["profiles", ["before.prof", "after.prof"]],
    ["report-and-link", ["slower.json", storedLinks("svd").short, "--fail-on-regression"]],
  ])("%s", (name, words) => {
    expect(masked(here.json(["compare", "--json", ...words]), WORDING)).toMatchPin(
      `compare/${name}`,
    );
  });

  test("ends with status 1 on a regression if asked to, and still prints its table", () => {
    const { status, stdout } = here.run(
      "compare --fail-on-regression stored/svd.json --format CSV slower.json",
    );
    expect(status).toBe(1);
    expect(masked(columnsOf(stdout), [/\.workload$/])).toMatchPin("compare/csv");
  });

  test.each([
    ["", /\w/],
    ["--format=markdown", /^\|.*\|$/m],
  ])("ends with status 0 on a regression otherwise: %j", (format, printed) => {
    expect(here.output(`compare stored/svd.json slower.json ${format}`)).toMatch(printed);
  });
});
