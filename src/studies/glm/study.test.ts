import { schemas } from "./schemas";
import { readFileSync } from "node:fs";
import h5wasm from "h5wasm/node";
import { afterAll, describe, expect, it } from "vitest";
import { differences } from "../../../test/support/close";
import { scratch } from "../../../test/support/fixtures";
import { regressionCsv, SCIPY } from "../../../test/support/gpu-cases";
import { fileOf, runStudy } from "../../../test/support/in-process";
import { applyRules } from "../../../test/support/rules";
import { around, reportWith, treeOf, variantWith } from "../../../test/support/timed-reports";
import { readData } from "../../domains/regression/source";
import { identify } from "../../session/identify";
import { linkFragment } from "../../session/links/share";
import { openLink } from "../../session/open-report";
import { parseSettings } from "../../session/settings";
import { RULES } from "./rules";
import { study } from "./study";

const folder = scratch(afterAll);

async function read(content: string | Uint8Array, settings = {}) {
  const [file] = await identify([fileOf("table", content)], "glm");
  const { data, ...rest } = await readData(file, parseSettings(schemas.params, settings));
  return { ...rest, x: [...data.x], y: [...data.y] };
}

it("gives SciPy's density and gradient, and keeps the data out of a link", async () => {
  const settings = { samples: "3", evaluations: "4", response: "y" };
  const report = await runStudy({ "SECRET.csv": regressionCsv(3000) }, settings);
  expect(report.input).toMatchObject({ rows: 2970, predictors: 3, rowsWithGaps: 30 });
  const { byVariant, gamma, last } = report.answer;
  const { beta, sigma } = SCIPY.point;
  const point = [...last.parameters.map(({ value }) => value), gamma];
  expect(differences(point, [...beta, sigma, SCIPY.point.gamma], 1e-14)).toEqual([]);
  expect(Object.keys(byVariant)).toEqual(["as-written", "tuned", "tuned-workers"]);
  for (const found of Object.values(byVariant))
    expect(differences(found, SCIPY.doubled, 1e-7)).toEqual([]);
  // Each evaluation reads three predictors and the response, and does 4K + 2 operations a row.
  expect(report.variants[1].counters).toMatchObject({
    bytes: 4 * 2970 * 32,
    flops: 4 * 2970 * 14,
  });
  // With no GPU, X * 2 would cross four times, as float32.
  const upload = { name: "X * 2", place: "upload", calls: 4, bytes: 4 * 2970 * 3 * 4 };
  expect(report.answer.predicted[1].steps).toContainEqual(upload);
  expect(study.present(report.answer).tables[0].caption).toContain("a prediction");

  const shared = await openLink(`#${await linkFragment(report, "full")}`);
  expect(JSON.stringify(shared)).not.toMatch(/SECRET|"response"|logDensity/);
});

describe("a table", () => {
  const READ = { x: [1.5, 3, 2, 4], y: [7, 8] };
  it.each([
    ["a,Y,b\n1.5,7,2\n3,8,4\n", {}],
    ["1.5 2 7\n3 4 8\n", {}],
    ["id,a,b,sex,price\n1,1.5,2,F,7\n2,9,NA,F,9\n3,3,4,M,8\n", {}],
    [",price,a,b\n0,7,1.5,2\n1,8,3,4\n", { response: "price" }],
    ["7;1,5;2\n8;3;4\n", { response: "1" }],
  ])("gives its predictors and its response (%#)", async (text, settings) => {
    expect(await read(text, settings)).toMatchObject(READ);
  });

  it("may be a matrix with a vector beside it in HDF5", async () => {
    await h5wasm.ready;
    const file = new h5wasm.File(folder.path("xy.h5"), "w");
    file.create_dataset({ name: "X", data: Float64Array.of(1.5, 2, 3, 4), shape: [2, 2] });
    file.create_dataset({ name: "y", data: Int32Array.of(7, 8), shape: [2, 1] });
    file.create_dataset({ name: "short", data: Float64Array.of(1) });
    file.close();
    const bytes = readFileSync(folder.path("xy.h5"));
    expect(await read(bytes)).toMatchObject({ ...READ, response: "y" });
    await expect(read(bytes, { response: "short" })).rejects.toThrow("each of the 2 rows");
  });

  it.each([
    ["a,b\n1,2\n3,4\n", { response: "c" }, 'the response "c" is not among'],
    ["y\n1\n2\n", {}, "needs a response and 1 to 48 predictors"],
    ["a,y\n1,\n,2\n3,4\n", {}, "fewer than two rows"],
    ["a,b,y\n1,,2\n3,,4\n", {}, 'Remove "b", which is empty'],
    ["a,y\n1,2\n3,inf\n", {}, "line 3, column 2: Infinity is too large"],
  ])("is refused with the cause (%#)", async (text, settings, message) => {
    await expect(read(text, settings)).rejects.toThrow(message);
  });
});

it("blames X * 2 on the CPU only where it takes a good share of the time", () => {
  const findings = (doubling: number, rows = 1e6) =>
    applyRules(
      reportWith({
        input: { rows },
        variants: ["as-written", "tuned"].map((id, row) =>
          variantWith("job", around(1 / 10 ** row), { id, label: id }),
        ),
        ...treeOf({ "as-written": 1, "as-written;X * 2": doubling }),
      }),
      RULES,
    );
  expect([...findings(0.02), ...findings(0.5, 20)]).toEqual([]);
  const [{ rule, evidence, fix }] = findings(0.5);
  expect(rule).toBe("repeated-work");
  expect(evidence).toMatch(/50%.*2\.0×.*10×/);
  expect(fix).toContain("to_matrix_cl");
});
