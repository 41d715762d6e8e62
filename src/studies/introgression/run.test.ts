import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { simulateGenotypes } from "../../../scripts/samples/genotypes.mjs";
import { runStudy } from "../../../test/support/in-process";
import { emptyTree } from "../../analysis/call-tree";
import { agreement } from "../../domains/genetics/variants/agreement";
import type { Report } from "../../report/schema";
import { linkFragment } from "../../session/links/share";
import { openLink } from "../../session/open-report";
import type { Input } from "./schemas";
import { study } from "./study";

const simulated = simulateGenotypes({ sites: 800, perPopulation: 6, seed: 5 });
const plant = (text: string) => text.replaceAll("_0", "_SECRET").replaceAll("chr1", "SECRETchr");
const report = await runStudy(
  {
    "SECRET.vcf.gz": gzipSync(plant(simulated.vcf)),
    "SECRET.txt": `${plant(simulated.map).replace(/.*\n/, "")}SECRETstray\tP1\n`,
  },
  { samples: "3" },
);
const variant = (id: string) => report.variants.find((each) => each.id === id);

test("every variant agrees on the user's data", () => {
  const ids = [
    "as-written",
    "compiled",
    "frequencies-once",
    "tuned",
    "tuned-workers",
    "rndmin-as-written",
    "rndmin-tuned",
  ];
  expect(ids.map((id) => variant(id)?.agrees)).toEqual(ids.map(() => true));
});

test("the script makes the case's 37 passes, compiled or not, and 4 once fixed", () => {
  const passes = ["as-written", "compiled", "frequencies-once"].map(
    (id) => variant(id)?.counters.frequencyPasses,
  );
  expect(passes).toEqual([37, 37, 4]);
});

test("the script leaves the second worker idle, and the tuned kernel does not", () => {
  const onTwo = report.scaling.filter(({ workers }) => workers === 2);
  expect(
    Object.fromEntries(onTwo.map((point) => [point.variant, point.busy?.workers])),
  ).toMatchObject({ "as-written": 1, tuned: 2 });
});

test("the case's questions are answered", () => {
  expect(report.findings.map(({ rule }) => rule)).toEqual(
    expect.arrayContaining([
      "repeated-work",
      "compiling-alone",
      "single-threaded",
      "unsplittable-input",
    ]),
  );
});

test.each([
  [[1, 1.02, 0.98, 1.01, 0.99], /changes nothing/],
  [[0.5, 1.2, 0.7, 1.1, 0.6], /makes no clear difference/],
  [[0.8, 0.81, 0.79, 0.8, 0.8], /gains only 1.25×/],
  [[0.25, 0.26, 0.24, 0.25, 0.25], /gains 4.0×/],
  [[1.3, 1.31, 1.29, 1.3, 1.3], /makes it slower/],
])("compiled times of %j against 1 s are put into words", (seconds, title) => {
  const times: Record<string, number[]> = {
    "as-written": [1, 1.01, 0.99, 1.02, 0.98],
    compiled: seconds,
  };
  const variants = report.variants.map((each) => ({
    ...each,
    seconds: times[each.id] ?? each.seconds,
  }));
  expect(
    study.diagnose({ ...report, variants }).find(({ rule }) => rule === "compiling-alone")?.title,
  ).toMatch(title);
});

test("another format is timed, and offered only if it saves much", () => {
  const input = report.input as Input;
  expect(input.quicker?.format).toBe("plink");
  expect(input.quicker?.predicted).toBeGreaterThan(0);
  const titleFor = (measured: number) =>
    study
      .diagnose({
        ...report,
        input: { ...input, quicker: { format: "plink", measured, predicted: 2 } },
      })
      .find(({ rule }) => rule === "quicker-format")?.title;
  expect(titleFor(12)).toMatch(/PLINK.* 10.0 s less/);
  expect(titleFor(2.5)).toBeUndefined();
});

test("a wrong answer is caught", () => {
  expect(agreement([[0.5, NaN], [0.5, NaN], [0.5000001, NaN], [0.5, 0], [0.5]])).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

test.each(["full", "short"] as const)(
  "a %s link holds the statistics and no planted name",
  async (length) => {
    expect(JSON.stringify(report.answer)).toContain("SECRETstray");
    const opened = await openLink(await linkFragment(report, length));
    expect(JSON.stringify(opened)).not.toMatch(/secret/i);
    const statisticsOf = ({ answer }: Report) =>
      (answer as { trios: { statistics: object }[] }).trios[0].statistics;
    expect(statisticsOf(opened)).toEqual(statisticsOf(report));
    expect(opened.findings.map(({ title, fix }) => [title, fix])).toEqual(
      report.findings.map(({ title, fix }) => [title, fix]),
    );
  },
);

test("every fix can be written again from a link with no room for a flame graph", () => {
  const bare = { ...report, frames: [], tree: emptyTree(), lanes: [] };
  expect(study.diagnose(bare).map(({ fix }) => fix)).toEqual(
    expect.arrayContaining(report.findings.map(({ fix }) => fix)),
  );
});

test("a short link fits a chat message", async () => {
  expect((await linkFragment(report, "short")).length).toBeLessThan(3900);
});

test("a Report with a damaged answer is refused", async () => {
  const { encodeReport } = await import("../../report/link");
  await expect(openLink(await encodeReport({ ...report, answer: { trios: 3 } }))).rejects.toThrow(
    /damaged \(answer\./,
  );
});
