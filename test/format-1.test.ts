/**
 * The files in format-1/ were written by the first release, and those in format-1-added/ by the first
 * whyslow that had their study. Never write them again: add a migration.
 */
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { decodeReport } from "../src/report/link";
import { reportSchema } from "../src/report/schema";
import { z } from "../src/report/zod";
import { linkFragment } from "../src/session/links/share";
import { openLink, openSavedReport } from "../src/session/open-report";
import { reportAsMarkdown } from "../src/session/report-document";
import { loadStudy, STUDY_IDS } from "../src/studies/table";
import { storedLinks, storedReport } from "./support/stored";

describe.each(STUDY_IDS)("format 1 of %s", (id) => {
  const text = readFileSync(storedReport(id), "utf8");
  const saved = JSON.parse(text);
  const { full, short } = storedLinks(id);

  test("a saved Report opens whole, and can be written as a post", async () => {
    const report = await openSavedReport(text, "stored.json");
    expect(report).toMatchObject(saved);
    expect(reportAsMarkdown(report, await loadStudy(id))).toContain("\n## Measurements");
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
    const link = await linkFragment(await openSavedReport(text, id), "short");
    expect(link.length).toBeLessThan(3800);
  });
});

test("a run on 128 workers has a short link with its sweep and a flame graph", async () => {
  const [noise] = fc.sample(fc.infiniteStream(fc.noBias(fc.integer({ min: 1000, max: 9999 }))), 1);
  const time = () => noise.next().value / 1e5;
  const scaling = ["as-written", "tuned", "whole-file"].flatMap((variant) =>
    [1, 2, 4, 8, 16, 32, 64, 128].map((workers) => ({
      variant,
      workers,
      seconds: Array.from({ length: 7 }, time),
      busy: { workers, total: time(), most: time() },
    })),
  );
  const report = JSON.parse(readFileSync(storedReport("introgression"), "utf8"));
  const encoded = await linkFragment({ ...report, scaling }, "short");
  const opened = await decodeReport(encoded);
  expect(encoded.length).toBeLessThan(3800);
  expect(opened.scaling).toEqual(scaling);
  expect(opened.tree.frame.length).toBeGreaterThan(3);
});

test("the published JSON Schema is that of the code", async () => {
  const schemaOf = (schema) => {
    const { $schema: _, ...rest } = z.toJSONSchema(schema, { unrepresentable: "any", io: "input" });
    return rest;
  };
  const studies = STUDY_IDS.map(async (id) => {
    const { input, params, answer } = await loadStudy(id);
    const parts = {
      input: schemaOf(input.whole),
      params: schemaOf(params),
      answer: schemaOf(answer.whole),
    };
    return { properties: { study: { const: id }, ...parts } };
  });
  const schema = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: "A whyslow Report, format 1",
    ...schemaOf(reportSchema),
    oneOf: await Promise.all(studies),
  };
  await expect(`${JSON.stringify(schema, null, 1)}\n`).toMatchFileSnapshot(
    "../public/report.schema.json",
  );
});
