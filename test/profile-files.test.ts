/** Real profiles, against numbers from Python's pstats and a separate reader. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { linkFragment } from "../src/session/links/share";
import { openLink } from "../src/session/open-report";
import { hasShared, shared, sharedJson } from "./support/fixtures";
import { runStudy } from "./support/in-process";
import { changedVerdicts } from "./support/perturbed";

const paths = hasShared ? Object.keys(sharedJson("profiles/expected.json")) : [];

const about = (value: number) => expect.closeTo(value, 5);

/** Matches an object that has these fields, with numbers to five decimals. */
function having(fields: object = {}) {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const near = given.map(([name, value]) => [
    name,
    typeof value === "number" ? about(value) : value,
  ]);
  return expect.objectContaining(Object.fromEntries(near));
}

/** Where a file's caveat says that it cannot prove one of these, a remark is the right answer. */
const MAY_BE_REMARKS = ["hot-function", "python-loop", "gil"];

describe.skipIf(!hasShared)("a real profile", () => {
  test.each(paths)("%s", { timeout: 120_000 }, async (path) => {
    const expected = sharedJson("profiles/expected.json")[path];
    const { format, unit, total, sumOfRows, wall, events, clippedSpans, top = [] } = expected;
    const report = await runStudy({ profile: readFileSync(shared(`profiles/${path}`)) });
    const { input, answer, findings } = JSON.parse(JSON.stringify(report));

    expect(input.format).toBe(format);
    expect(answer).toEqual(having({ unit, total: sumOfRows ?? total, wall, events, clippedSpans }));
    expect(answer.gpu ?? {}).toEqual(having({ ...expected.gpu, topKernels: undefined }));
    expect(answer.jobs).toEqual(expected.jobs?.map(having));
    // The self times expected of Stan's blocks rest on a nesting that the file does not hold.
    const rows = sumOfRows
      ? top.map(({ self: _, total: time, ...row }: Record<string, number>) => ({ ...row, time }))
      : top;
    expect(answer.blocks ?? answer.functions).toEqual(expect.arrayContaining(rows.map(having)));

    const { kind: truth, culprit = "", caveat } = expected.diagnosis ?? {};
    const kind = truth === "repeated-work" && top[0].calls === null ? "hot-function" : truth;
    const warnings = report.findings.filter(({ severity }) => severity !== "info");
    expect(warnings.map(({ rule }) => rule)).toEqual(
      kind && !(caveat && MAY_BE_REMARKS.includes(kind)) ? [kind] : [],
    );
    const found = report.findings.find(({ rule }) => rule === kind);
    expect(found?.rule).toBe(kind);
    expect(`${found?.title} ${found?.evidence}`).toContain(culprit);

    const link = await linkFragment(report, "short");
    expect(link.length).toBeLessThan(3800);
    const opened = await openLink(link);
    expect(opened.findings).toEqual(findings);
    expect(JSON.stringify(opened)).not.toMatch(/\/home\/|\/Users\//);
  });
});

describe.skipIf(!hasShared)("perturbed", () => {
  // The public traces take seconds to read, and their rules go by shares of the wall time.
  test.each(paths.filter((path) => path.startsWith("recorded/")))(
    "%s keeps its verdict",
    { timeout: 60_000 },
    async (path) => {
      expect(await changedVerdicts(readFileSync(shared(`profiles/${path}`)))).toEqual([]);
    },
  );
});
