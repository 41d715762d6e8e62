import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { storedReport } from "../../test/support/stored";
import { loadStudy, STUDIES, STUDY_IDS } from "../studies/table";
import { openSavedReport } from "./open-report";
import { fileNamesOf, isOfSample } from "./origin";
import { parseSettings, settingsOf } from "./settings";

// The stored Reports are of the samples, but for those of `command` and `program`.
test.each(STUDY_IDS)("a stored Report of %s tells how to run it again", async (id) => {
  const report = await openSavedReport(readFileSync(storedReport(id), "utf8"), id);
  const { samples, reads } = STUDIES[id];
  const files = id === "program" ? undefined : samples.at(0)?.files;
  expect(fileNamesOf(report)).toEqual(files ?? []);
  expect(isOfSample(report) || !reads).toBe(files?.length === 0);
  const { params } = await loadStudy(id);
  expect(parseSettings(params, settingsOf(report.params))).toEqual(report.params);
});
