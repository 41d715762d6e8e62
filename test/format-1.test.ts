/** The files in format-1/ were written by the first release. Never write them again: add a migration. */
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { decodeReport } from "../src/report/link";
import { reportSchema } from "../src/report/schema";
import { z } from "../src/report/zod";
import { toMarkdown } from "../src/studies/markdown";
import { loadStudy, STUDIES } from "../src/studies/registry";
import { linkFragment, openLink, openSavedReport } from "../src/studies/share";
import { storedLinks, storedReport } from "./support/stored";

describe.each(Object.keys(STUDIES))("format 1 of %s", (id) => {
  const text = readFileSync(storedReport(id), "utf8");
  const saved = JSON.parse(text);
  const { full, short } = storedLinks(id);

  test("a saved Report opens whole, and can be written as a post", async () => {
    const report = await openSavedReport(text, "stored.json");
    expect(report).toMatchObject(saved);
    expect(toMarkdown(report, await loadStudy(id))).toContain("### Measurements");
  });

  test("a full link opens whole, with the times of its Report", async () => {
    const report = await openLink(full);
    expect(report).toMatchObject(await decodeReport(full));
    expect(report.variants.map(({ seconds }) => seconds)).toEqual(
      saved.variants.map(({ seconds }) => seconds),
    );
  });

  test("a short link gets back the text of every finding", async () => {
    const { findings } = await openLink(short);
    expect(findings.map(({ rule }) => rule)).toEqual(saved.findings.map(({ rule }) => rule));
    expect(findings.filter(({ evidence }) => evidence === "")).toEqual([]);
  });

  test("a short link made today still fits a chat message", async () => {
    const link = await linkFragment(await openSavedReport(text, id), await loadStudy(id), "short");
    expect(link.length).toBeLessThan(3800);
  });
});

test("the published JSON Schema is that of the code", async () => {
  const schema = z.toJSONSchema(reportSchema, { unrepresentable: "any", io: "input" });
  await expect(
    `${JSON.stringify({ title: "A whyslow Report, format 1", ...schema }, null, 2)}\n`,
  ).toMatchFileSnapshot("../public/report.schema.json");
});
