/** Short links as a release with other rules would have made them. */
import { expect, test } from "vitest";
import { storedLinks } from "../../../test/support/stored";
import { decodeReport, encodeReport } from "../../report/link";
import { loadStudy } from "../../studies/table";
import { openLink } from "../open-report";
import { reportAsMarkdown } from "../report-document";
import { linkFragment } from "./share";

const NOT_CARRIED = "did not carry";
const stored = await decodeReport(storedLinks("introgression").short);
const [first, ...others] = stored.findings;
const open = async (findings) => openLink(await encodeReport({ ...stored, findings }));

test("text is rebuilt where today's rule gives the same finding", async () => {
  expect(first.evidence).toBe("");
  const report = await open(stored.findings);
  expect(report.findings[0].evidence).toContain("dropping the repeats should gain");
  expect(reportAsMarkdown(report, await loadStudy(report.study))).not.toContain(NOT_CARRIED);
});

test.each([
  { rule: "a-rule-since-removed" },
  { severity: "info" },
  { title: "Allele frequencies are computed 36 times where 5 would do" },
  { variant: "compiled" },
])("a finding that today's rules would not give stays as stored, and says so: %o", async (then) => {
  const report = await open([{ ...first, ...then }, ...others]);
  expect(report.findings[0]).toEqual({ ...first, ...then, evidence: "", fix: "" });
  expect(report.findings.slice(1).filter(({ evidence }) => evidence === "")).toEqual([]);
  expect(reportAsMarkdown(report, await loadStudy(report.study))).toContain(NOT_CARRIED);
});

test("today's rules add no finding that the link did not hold", async () => {
  const { findings } = await open(others);
  expect(findings.map(({ title }) => title)).toEqual(others.map(({ title }) => title));
});

test("a new short link carries the text that the rules could not rebuild", async () => {
  const odd = { ...first, severity: "info", evidence: "As it was then.", fix: "And its fix." };
  const report = await open([odd, ...others]);
  expect((await openLink(await linkFragment(report, "short"))).findings[0]).toEqual(odd);
});
