import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { storedLinks, storedReport } from "../../test/support/stored";
import { createReport } from "../session/create-report";
import { openLink, openSavedReport } from "../session/open-report";
import { reportAsMarkdown } from "../session/report-document";
import { loadStudy, STUDY_IDS } from "./table";

const stored = (id: string) => openSavedReport(readFileSync(storedReport(id), "utf8"), id);

test.each(STUDY_IDS)("%s has key figures, in an old Report and in its short link", async (id) => {
  const study = await loadStudy(id);
  for (const report of [await stored(id), await openLink(storedLinks(id).short)]) {
    const { figures } = study.verdictOf(report);
    expect(figures.length).toBeGreaterThanOrEqual(3);
    expect(JSON.stringify(figures)).not.toMatch(/NaN|undefined|Infinity/);
  }
});

/** On two workers, it takes `onTwo` of the time. */
const curve = (variant: string, onTwo: number) =>
  [1, onTwo].map((time, index) => ({ variant, workers: index + 1, seconds: [time, time, time] }));

async function ownGenotypes(scaling) {
  const [study, report] = [await loadStudy("introgression"), await stored("introgression")];
  const machine = { ...report.machine, cores: 2 };
  return { study, report: createReport(study, { ...report, machine, scaling }) };
}

test("advice on cores rests on reading the user's file, or is not given", async () => {
  const adviceOn = async (scaling) =>
    (await ownGenotypes(scaling)).report.findings.filter(({ rule }) => rule === "cores-to-request");
  expect(await adviceOn([...curve("as-written", 1), ...curve("whole-file", 0.5)])).toMatchObject([
    { title: "Ask for 2 cores", about: "yours" },
  ]);
  expect(await adviceOn(curve("tuned", 0.5))).toEqual([]);
});

test("the user's gene flow leads, and the demonstrations come apart", async () => {
  const { study, report } = await ownGenotypes([
    ...curve("as-written", 1),
    ...curve("whole-file", 1),
  ]);
  const flat = report.findings.filter(({ rule }) => rule === "single-threaded");
  expect(flat).toMatchObject([{ about: "demonstration", variant: "as-written" }]);
  expect(flat[0].title + flat[0].evidence).not.toContain("whole-file");
  expect(reportAsMarkdown(report, study)).toMatch(
    /^## P2 shares an excess of alleles with P3\n.*## About your own.*## Demonstrations.*### Allele freq/s,
  );
});

test("a demonstration on the user's data says so, and names WebGPU only if that ran", async () => {
  const [study, old] = [await loadStudy("ema"), await stored("ema")];
  const variants = old.variants.filter(({ backend }) => backend !== "webgpu");
  const report = createReport(study, { ...old, variants });
  expect(study.verdictOf(report).headline).toMatch(/^In whyslow's own code: /);
  expect(study.scopeOf(report)).not.toContain("WebGPU");
  const onGpu = [{ ...variants[0], backend: "webgpu" }];
  expect(study.scopeOf({ ...report, variants: onGpu })).toContain("through WebGPU");
});
