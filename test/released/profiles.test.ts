/** A profile's times are in its file, so every number and finding is fixed. */
import { describe, expect, test } from "vitest";
import { PROFILES } from "./inputs/profiles";
import { keyed, fixedView } from "./support/views";
import { workspace } from "./support/workspace";

// The files have no endings: a format is known by its content.
const here = workspace(PROFILES);

describe("run", () => {
  test("reads the sample profile", () => {
    expect(fixedView(here.json("run profile --json"))).toMatchPin("profiles/sample");
  });

  test.each(Object.keys(PROFILES))("reads %s as a profile", (format) => {
    expect(fixedView(here.json(`run ${format} --json`))).toMatchPin(`profiles/${format}`);
  });

  test("reads the chosen table of a paste", () => {
    const input = `${PROFILES["pstats-text"].replace("30000", "20000")}\n\n${PROFILES["pstats-text"]}`;
    const { params, answer } = fixedView(here.json("run - --json --set table=1", { input }));
    expect({ params, answer }).toMatchPin("profiles/chosen-table");
  });
});

describe("export", () => {
  test.each([
    ["trace", "chrome-trace"],
    ["estimated", "pstats --format speedscope"],
    ["report", "stored/svd.json"],
  ])("writes speedscope JSON: %s", (name, line) => {
    const { profiles, ...rest } = here.json(`export ${line}`);
    expect({ ...rest, profiles: keyed(profiles, () => "profile") }).toMatchPin(`export/${name}`);
  });

  test.each([
    ["folded-profile", "--format=folded cpuprofile"],
    ["folded-link", "- --format folded"],
  ])("writes folded stacks: %s", (name, line) => {
    const input = here.read("stored/profile.links.txt").split("\n")[0];
    const stacks = here.output(`export ${line}`, { input }).trimEnd().split("\n");
    expect(stacks).toMatchPin(`export/${name}`);
  });
});
