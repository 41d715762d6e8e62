import { afterAll, expect, it } from "vitest";
import { whyslow, whyslowJson } from "./support/command";
import { scratch } from "./support/fixtures";
import { around } from "./support/timed-reports";

const files = scratch(afterAll);

function times(name: string, secondsOnOne: number, counts = [1, 2]) {
  const rows = counts.flatMap((cores) =>
    around(secondsOnOne / cores).map((each) => `${cores},${each.toFixed(2)}`),
  );
  return files.write(name, `cores,seconds\n${rows.join("\n")}`);
}

it("takes a saved Report, a link, a file with a link, and a file that a study reads", () => {
  const saved = files.path("old.json");
  whyslowJson(["run", times("old.csv", 100), "--label", "old", "--out", saved]);
  const link = whyslow(["link", saved]).stdout.trim();
  const { sides, workloads, regression } = whyslowJson([
    "compare",
    saved,
    link,
    files.write("link.txt", link),
    times("new.csv", 50),
  ]);
  expect(sides).toEqual(["old (1)", "old (2)", "old (3)", "new.csv"]);
  expect(workloads[0].cells).toMatchObject([
    { median: 100, against: null },
    { against: { verdict: "same" } },
    { against: { verdict: "same" } },
    { against: { verdict: "faster", speedUp: 2 } },
  ]);
  expect(regression).toBe(false);
});

it("fails on a regression only when asked, and never passes for want of anything to compare", () => {
  const [base, slower] = [times("base.csv", 100), times("slower.csv", 130)];
  const gate = (...operands: string[]) =>
    whyslow(["compare", "--fail-on-regression", ...operands]).status;
  expect(whyslow(["compare", base, slower])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(
      "Verdict: “slower.csv” is slower than “base.csv” on 2 of 2 workloads.",
    ),
  });
  expect(gate(base, slower)).toBe(1);
  expect(gate(base, times("close.csv", 103))).toBe(0);
  expect(gate(base, times("elsewhere.csv", 100, [4, 8]))).toBe(2);
});

it("names what is wrong with its operands", () => {
  const good = times("good.csv", 1);
  const refusal = (...args: string[]) => {
    const { status, stderr } = whyslow(["compare", ...args]);
    return `${status} ${stderr}`;
  };
  expect(refusal(good)).toMatch(/^2 .*at least two/);
  expect(refusal(good, files.write("cut.json", '{"format":1,"study":"comm'))).toMatch(
    /^2 .*cut\.json: not a whole Report/,
  );
  expect(refusal(good, good, "--format", "pdf")).toMatch(/^2 .*markdown or csv/);
});

it("takes every side from the link to a comparison", () => {
  const [old, fresh] = [100, 50].map((seconds) => {
    const saved = files.path(`${seconds}.json`);
    whyslowJson(["run", times("side.csv", seconds), "--label", `${seconds} s`, "--out", saved]);
    return whyslow(["link", saved]).stdout.trim();
  });
  const { sides } = whyslowJson(["compare", `${old}&${fresh.split("#")[1]}`]);
  expect(sides).toEqual(["100 s", "50 s"]);
});
