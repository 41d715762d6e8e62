import { describe, expect, it } from "vitest";
import { around, curveOf, reportWith, variantWith } from "../../test/support/timed-reports";
import { caveatsOf, compareReports, overlaidCurves } from "../analysis/compare/compare";
import { functionChanges } from "../analysis/compare/functions";
import { verdictSentences } from "../analysis/compare/verdicts";
import { hasRegression } from "../analysis/compare/workloads";
import type { Report } from "../report/schema";
import { comparisonAsCsv, comparisonAsMarkdown } from "./comparison";
import { workloadTable } from "./tables/comparison";

function build(label: string, seconds: Record<string, number>, rest: Partial<Report> = {}) {
  const variants = Object.entries(seconds).map(([job, each]) => variantWith(job, around(each)));
  return reportWith({ label, variants, ...rest });
}

const OPEN = build("OpenBLAS", { matmul: 74, svd: 50, cnn: 55, bert: 2787 });
const MKL = build("MKL", { matmul: 52, svd: 40, cnn: 55, bert: 2779 });

describe("workloads by builds", () => {
  it("gives each a ratio and a verdict", () => {
    const comparison = compareReports([OPEN, MKL]);
    const rows = workloadTable(comparison).rows.map((row) => [row[0], row[3].slice(0, 5), row[4]]);
    expect(rows).toEqual([
      ["matmul", "1.42×", "faster"],
      ["svd", "1.25×", "faster"],
      ["cnn", "1.00×", "no difference beyond noise"],
      ["bert", "1.00×", "no difference beyond noise"],
    ]);
    expect(verdictSentences(comparison)).toEqual([
      "“MKL” is faster than “OpenBLAS” on 2 of 4 workloads",
    ]);
    expect(hasRegression(comparison)).toBe(false);
    expect(hasRegression(compareReports([MKL, OPEN]))).toBe(true);
  });

  it("widens the intervals as workloads are added", () => {
    const low = (...reports: Report[]) =>
      compareReports(reports).workloads[0].cells[1]!.against!.interval![0];
    expect(low(OPEN, MKL)).toBeLessThan(low(OPEN, build("MKL", { matmul: 52 })));
  });

  it("shows what only one side ran, without judging it", () => {
    const comparison = compareReports([build("a", { x: 1 }), build("b", { y: 9 })]);
    expect(workloadTable(comparison).rows).toEqual([
      ["x", "1.00 s", "not run", "", ""],
      ["y", "not run", "9.00 s", "", ""],
    ]);
    expect(verdictSentences(comparison)[0]).toContain("no timing in common");
  });

  it("gives a wrong answer no speed-up, and counts it as a regression", () => {
    const wrong = reportWith({ variants: [variantWith("svd", around(1), { agrees: false })] });
    const comparison = compareReports([build("a", { svd: 50 }), wrong]);
    expect(comparison.workloads[0].cells[1]).toMatchObject({ against: null, flaw: "wrong answer" });
    expect(hasRegression(comparison)).toBe(true);
  });

  it("rests no verdict on a software GPU", () => {
    const [fast, slow] = [1, 100].map((seconds) =>
      reportWith({ variants: [variantWith("x", around(seconds), { backend: "webgpu" })] }),
    );
    slow.machine.gpu = { name: "SwiftShader", software: true };
    expect(hasRegression(compareReports([fast, slow]))).toBe(false);
  });

  it("scales slices of different lengths", () => {
    const sliced = (size: number) =>
      reportWith({
        variants: [variantWith("x", around(size), { slice: { unit: "sites", size, of: 99 } })],
      });
    const { workloads, notes } = compareReports([sliced(10), sliced(20)]);
    expect(workloads[0].cells[1]?.against).toMatchObject({ speedUp: 1, verdict: "same" });
    expect(notes.join()).toContain("slices of different lengths");
  });

  it("compares a program at each core count that both ran", () => {
    const swept = (counts: number[], seconds: number) =>
      reportWith({
        variants: [variantWith("Whole run", around(1), { id: "command", backend: "external" })],
        scaling: curveOf("command", counts, (cores) => seconds / cores),
      });
    const reports = [swept([1, 2], 8), swept([1, 2, 4], 4)];
    const { workloads, sides } = compareReports(reports);
    expect(workloads.map(({ name, cells }) => [name, cells[1]?.against?.speedUp])).toEqual([
      ["Whole run, 1 core", 2],
      ["Whole run, 2 cores", 2],
      ["Whole run, 4 cores", undefined],
    ]);
    expect(overlaidCurves(reports, sides)[0].curves.map(({ label }) => label)).toEqual(["A", "B"]);
  });
});

it("lists what differs in machine, input and parameters, and nothing else", () => {
  const other = build(
    "b",
    {},
    { params: { n: 512, seed: 1 }, input: { size: { rows: 4 }, readSeconds: 2 } },
  );
  other.machine = { ...other.machine, cores: 2, timerResolution: 1 };
  const first = build("a", {}, { params: { n: 256, seed: 1 }, input: { readSeconds: 1 } });
  expect(compareReports([first, other]).differences).toEqual([
    { part: "machine", name: "cores", values: ["8", "2"] },
    { part: "input", name: "size.rows", values: [null, "4"] },
    { part: "params", name: "n", values: ["256", "512"] },
  ]);
});

it("tells sides with one label apart, and says whose a caveat is", () => {
  const reports = [["busy", "short"], ["short"]].map((caveats) => build("x", {}, { caveats }));
  const { sides } = compareReports(reports);
  expect(caveatsOf(reports, sides)).toEqual(["x (1): busy", "short"]);
});

describe("text to take away", () => {
  const awkward = compareReports([
    build("a|b", { '=SUM(1,"2")': 2 }),
    build("<i>", { '=SUM(1,"2")': 1 }),
  ]);

  it("is Markdown in which names stay text", () => {
    expect(comparisonAsMarkdown(awkward)).toContain(
      "| Workload | a\\|b | \\<i\\> | Speed-up | Verdict |\n| --- | ---: |",
    );
  });

  it("is CSV with plain numbers and no formulas", () => {
    const [header, baseline, other] = comparisonAsCsv(awkward).split("\n");
    expect(header).toBe("workload,side,median,unit,runs,speed_up,low,high,verdict");
    expect(baseline).toBe(`"'=SUM(1,""2"")",a|b,2,s,7,,,,baseline`);
    expect(other).toMatch(/,<i>,1,s,7,2,1\.9\d+,2\.0\d+,faster$/);
  });
});

describe("profiles", () => {
  function profile(unit: string, ...rows: [name: string, file: string, self: number][]) {
    const functions = rows.map(([name, file, self]) => ({ name, file, self, calls: null }));
    return reportWith({
      answer: { unit, total: rows.reduce((sum, row) => sum + row[2], 0), functions },
    });
  }
  const changes = (a: Report, b: Report) =>
    functionChanges(a, b)!.functions.map(({ name, change }) => [name, change]);

  it("matches functions across renamed files, but keeps namesakes apart", () => {
    const before = profile(
      "s",
      ["f", "old.py", 8],
      ["init", "a.py", 1],
      ["init", "b.py", 1],
      ["<len>", "", 1],
    );
    const after = profile("s", ["f", "new.py", 2], ["init", "x/a.py", 3], ["{len}", "", 1]);
    expect(changes(before, after)).toEqual([
      ["f", -6],
      ["init (a.py)", 2],
      ["init (b.py)", -1],
      ["<len>", 0],
    ]);
    expect(verdictSentences(compareReports([before, after]))).toEqual([
      "“B” is likely 1.83× faster than “A”",
    ]);
  });

  it("compares shares, and no times, when the units differ", () => {
    const [timed, sampled] = [
      profile("s", ["f", "", 3], ["g", "", 1]),
      profile("samples", ["f", "", 50], ["g", "", 50]),
    ];
    expect(changes(timed, sampled)).toEqual([
      ["f", -0.25],
      ["g", 0.25],
    ]);
    expect(verdictSentences(compareReports([timed, sampled]))[0]).toContain("no timing in common");
  });
});
