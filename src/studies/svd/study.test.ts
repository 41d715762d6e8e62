import { expect, it } from "vitest";
import { runStudy } from "../../../test/support/in-process";
import { npy } from "../../../test/support/npy";
import { applyRules } from "../../../test/support/rules";
import { rankCaveats, spectrumOf } from "../../domains/linalg/svd/spectrum";
import { linkFragment } from "../../session/links/share";
import { openLink } from "../../session/open-report";
import { RULES } from "./rules";
import { study } from "./study";

it("decomposes a table, and shares only its spectrum", async () => {
  // Orthogonal columns of lengths 5 and 13, and a column of zeros.
  const table = "secret,a,b,c\nx,3,0,0\ny,4,0,0\nz,0,5,0\nw,0,12,0\n";
  const report = await runStudy({ "secret.csv": table }, { samples: "3" }, "svd");
  expect(report.answer).toMatchObject({
    singular_values: [expect.closeTo(13, 13), expect.closeTo(5, 13), 0],
    rank: 2,
    condition: null,
  });
  expect(report.variants.map(({ id, agrees }) => [id, agrees])).toEqual([
    ["as-written", true],
    ["tuned", true],
  ]);
  expect(report.findings.map(({ title }) => title)).toEqual([
    expect.stringContaining("rank 2 of 3"),
  ]);

  for (const length of ["full", "short"] as const) {
    const shared = await openLink(`#${await linkFragment(report, length)}`);
    expect(JSON.stringify(shared)).not.toContain("secret");
    expect(study.present(shared.answer).lead[0]).toContain("from 13.00 down to 0");
  }
});

it.each([
  [{}, { n: "3000" }, "3,000 × 3,000 is too large"],
  [{ a: "1,2\n,4\n" }, {}, "a, line 2, column 1: this value is missing"],
  [{ a: "1e300,2\n3,4\n" }, {}, "Rescale it"],
])("refuses what it cannot decompose (%#)", async (files, settings, message) => {
  await expect(runStudy(files, settings, "svd")).rejects.toThrow(message);
});

it.each([
  [{ rows: 300, columns: 300 }, 1e3, []],
  [{ rows: 100, columns: 20_000 }, 1e3, ["full-matrices"]],
  [{ rows: 300, columns: 300 }, 1e9, ["ill-conditioned"]],
])("advises on %j with a condition number of %d", (input, condition, rules) => {
  const answer = { condition, rank: 100, outline: [[100, 1]] };
  const findings = applyRules({ input, answer, variants: [], machine: {} }, RULES);
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

it("counts the rank with the tolerance of the file's type", async () => {
  // sin(i + j) = sin i cos j + cos i sin j, which has rank 2.
  const single = Float32Array.from({ length: 120 }, (_, at) =>
    Math.sin((at % 10) + Math.floor(at / 10)),
  );
  const files = [npy(single, [12, 10], "<f4"), npy(Float64Array.from(single), [12, 10])];
  const ranks = [];
  for (const file of files)
    ranks.push((await runStudy({ "a.npy": file }, { samples: "3" }, "svd")).answer.rank);
  expect(ranks).toEqual([2, 10]);
});

it("says where NumPy's tolerance hides singular values of a long float32 matrix", () => {
  const [shape, s] = [{ rows: 1e6, columns: 3 }, Float64Array.of(1, 0.05, 1e-8)];
  expect(rankCaveats(spectrumOf(shape, s, "float32"), "float32").join()).toMatch(/is 1 by.*Yet 2/);
  expect(spectrumOf(shape, s, "float16").rank).toBe(2);
});
