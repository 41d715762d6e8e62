import { schemas } from "./schemas";
import { describe, expect, it } from "vitest";
import { differences } from "../../../test/support/close";
import { PANDAS_LAST, pricesCsv } from "../../../test/support/gpu-cases";
import { fileOf, runStudy } from "../../../test/support/in-process";
import { npy } from "../../../test/support/npy";
import { applyRules } from "../../../test/support/rules";
import { around, reportWith, variantWith } from "../../../test/support/timed-reports";
import { rooflinePoints } from "../../analysis/roofline";
import { averagesPlan } from "../../domains/series/benchmark";
import { referenceAverages } from "../../domains/series/reference";
import { readSeries, simulatePrices } from "../../domains/series/source";
import { choicesFor } from "../../session/choose";
import { identify } from "../../session/identify";
import { linkFragment } from "../../session/links/share";
import { openLink } from "../../session/open-report";
import { parseSettings } from "../../session/settings";
import { RULES } from "./rules";

async function read(content: string | Uint8Array, settings = {}) {
  const [file] = await identify([fileOf("prices", content)]);
  const series = await readSeries(file, parseSettings(schemas.params, settings));
  return { ...series, values: [...series.values], chosen: choicesFor([file])[0]?.study };
}

const dated = (heading: string, labels: string[]) =>
  [`${heading},a,b`, ...labels.map((label, row) => `${label},${row}.5,`)].join("\n");

it("gives pandas' averages, says what it skipped, and keeps the data out of a link", async () => {
  const report = await runStudy({ "SECRET.csv": pricesCsv(5000) }, { samples: "3" });
  expect(report.input).toMatchObject({ paths: 3, steps: 5000 });
  for (const id of ["as-written", "tuned"])
    expect(differences(report.answer.byVariant[id], PANDAS_LAST[5000], 1e-13)).toEqual([]);
  expect(report.variants.map(({ agrees }) => agrees)).toEqual([true, true, true]);
  expect(report.caveats.join()).toMatch(/GPU variants were skipped.*scaling and the roofline/);
  const sizes = report.sizes.points.filter(({ variant }) => variant === "tuned");
  expect(sizes.map(({ size }) => size)).toEqual([15_000, 3 * 79, 3 * 625]);

  const shared = await openLink(`#${await linkFragment(report, "full")}`);
  expect(JSON.stringify(shared)).not.toMatch(/SECRET|112\.39/);
  expect((await linkFragment(report, "short")).length).toBeLessThan(3800);
});

it("puts a large input on the roofline, at three operations for sixteen bytes", async () => {
  const report = await runStudy({}, { paths: "50", steps: "2000", samples: "3" }, "ema");
  expect(rooflinePoints(report).map(({ intensity, roof }) => [intensity, roof !== null])).toEqual(
    Array.from({ length: 3 }, () => [3 / 16, true]),
  );
  expect(report.scaling.map(({ workers }) => workers)).toEqual([1, 2]);
});

it("simulates the same paths in either layout, with the stated drift and volatility", () => {
  const asked = { paths: 4000, steps: 20, seed: 1 };
  const byTime = simulatePrices({ ...asked, layout: "time-by-paths" }).values;
  const byPath = simulatePrices({ ...asked, layout: "paths-by-time" }).values;
  expect(byPath[7 * 20 + 3]).toBe(byTime[3 * 4000 + 7]);
  // After 9.5 years, a log return has a mean of 0.03 × 9.5 and a variance of 0.04 × 9.5.
  const returns = [...byTime.subarray(-4000)].map((price) => Math.log(price / 100));
  const mean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;
  expect(Math.abs(mean(returns) - 0.285)).toBeLessThan(0.03);
  expect(Math.abs(mean(returns.map((each) => (each - 0.285) ** 2)) - 0.38)).toBeLessThan(0.03);
});

describe("a table of series", () => {
  const rows = [1, 2, 3, 4, 5];
  it.each([
    ["", (day: number) => `2024-01-0${day}`],
    ["", (day: number) => `2024-01-02 09:3${day}:00-05:00`],
    ["Datum", (day: number) => `0${day}.01.2024`],
    ["When", (day: number) => `${day + 9}/1/2024`],
    ["When", (day: number) => `"Jan ${day}, 2024"`],
    ["When", (day: number) => `0${day}-Jan-24`],
    ["month", (day: number) => `2024-0${day}`],
    ["time", (day: number) => `${1.7e9 + day}`],
    ["Year", (day: number) => `${2000 + day}`],
    ["t (s)", (day: number) => `0.${day}`],
  ])("is recognised by its times, which are no series (%#)", async (heading, label) => {
    const { chosen, paths, values, caveats } = await read(dated(heading, rows.map(label)));
    expect([chosen, paths, caveats]).toEqual(["ema", 2, []]);
    expect(values.slice(0, 4)).toEqual([0.5, NaN, 1.5, NaN]);
  });

  it("has a gap for a row of empty cells, unless its rows have dates", async () => {
    expect((await read("a,b\n1.5,2\n,\n\n3,4\n,\n")).values).toEqual([1.5, 2, NaN, NaN, 3, 4]);
    expect((await read('a\n1.5\n""\n\n3\n')).values).toEqual([1.5, NaN, 3]);
    expect((await read(",a\n2024-01-01,1\n,\n2024-01-02,2\n")).values).toEqual([1, 2]);
  });

  it("may have pandas' several rows of headings", async () => {
    const { steps, nameOf } = await read(
      "Price,Close,Close\nTicker,A,B\nDate,,\n2024-01-01,1,2\n2024-01-02,3,4\n",
    );
    expect([steps, nameOf(1)]).toEqual([2, "Close B"]);
  });

  it.each([
    [["2024-01-03", "2024-01-02", "2024-01-01"], "The newest row comes first"],
    [["01.02.2024", "31.01.2024", "30.01.2024"], "The newest row comes first"],
    [["2024-01-01", "2024-01-02", "2024-01-01"], "repeat or go back, first in row 3"],
  ])("gets a caveat for dates out of order (%#)", async (dates, caveat) => {
    expect((await read(dated("Date", dates))).caveats.join()).toContain(caveat);
  });

  it("has a path in each row of a .npy file on request, whatever its order", async () => {
    const file = npy(Float64Array.of(1, 4, 2, 5, 3, 6), [2, 3], "<f8", true);
    expect(await read(file, { layout: "paths-by-time" })).toMatchObject({
      paths: 2,
      steps: 3,
      pathMajor: true,
      values: [1, 2, 3, 4, 5, 6],
    });
  });

  it.each([
    ["1.5,2,3\n", "set layout=paths-by-time"],
    [npy(Float64Array.of(NaN, NaN), [2]), "every value is missing"],
    [dated("Date", ["2024-01-01", "2024-01-02"]) + "\n2024-01-03,n.v.,1", "line 4, column 2"],
  ])("is refused with the cause (%#)", async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });
});

describe("the loops on the CPU", () => {
  function findings(paths: number, tunedSeconds: number) {
    const variants = Object.entries({ "as-written": 1, tuned: tunedSeconds }).map(([id, time]) =>
      variantWith("job", around(time), { id }),
    );
    return applyRules(reportWith({ input: { paths, steps: 11, gaps: 0 }, variants }), RULES);
  }

  it.each([
    [1000, 0.1, "41,000 launches", ["element-loop"]],
    [1000, 0.7, "41,000 launches", []],
    [3, 0.1, "123 launches", []],
  ])(
    "get a count of launches with no GPU, and blame for a clear gain (%#)",
    (paths, time, count, rest) => {
      const [first, ...others] = findings(paths, time);
      expect(first).toMatchObject({ rule: "launch-overhead", severity: "high" });
      expect(first.title + first.evidence).toMatch(new RegExp(`${count}.*a prediction.*4 rounds`));
      expect(others.map(({ rule }) => rule)).toEqual(rest);
    },
  );

  it("get only the scan as the fix for one short series", () => {
    const [{ severity, fix }] = findings(1, 0.1);
    expect([severity, fix.includes("scan"), fix.includes("whole row")]).toEqual([
      "info",
      true,
      false,
    ]);
  });
});

it("allows float32 the drift of a long lookback, and no more", () => {
  const shape = { paths: 1, steps: 200_000, pathMajor: true };
  const values = new Float64Array(shape.steps).fill(100.15);
  values[0] = 100;
  const verdictAt = (alpha: number, factor: number) => {
    const problem = { ...shape, values, alpha };
    const plan = averagesPlan(problem, referenceAverages(values, shape, alpha));
    const { specs } = plan.workload("gpu-per-path", { workers: 1 });
    const average = Float32Array.of(100);
    const result = Float32Array.from(values, (x) => {
      average[0] += Math.fround(alpha * (x - average[0]));
      return factor * average[0];
    });
    return plan.check({ id: "gpu-per-path", specs }, [{ result, counts: {} }]);
  };
  // Each step is under half of float32's spacing, so the average never leaves 100.
  expect(verdictAt(2e-5, 1)).toMatchObject({ agrees: true, check: { error: 0.0015 } });
  expect([verdictAt(2e-5, 1.02).agrees, verdictAt(0.02, 1.001).agrees]).toEqual([false, false]);
});
