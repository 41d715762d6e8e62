import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { recordingSchema } from "../../domains/python/recording";
import { summarise } from "../../domains/python/summarise";
import { createReport } from "../../session/create-report";
import { reportAsMarkdown } from "../../session/report-document";
import { listing } from "./listing";
import { study } from "./study";

const CAUSES = {
  replicates: ["repeated-work", /frequency\(/],
  moving_average: ["tiny-ops", /for t in|ema\[t, path\]/],
  eeg_lengths: ["hdf5-lookups", /f\[subject\]/],
};

test.each(listing.samples)("$name shows its cause, as a demonstration", ({ name, files }) => {
  const text = gunzipSync(readFileSync(`public/samples/${files[0]}`)).toString();
  const recording = recordingSchema.parse(JSON.parse(text));
  const script = readFileSync(`scripts/samples/programs/${name}.py`, "utf8");
  expect(recording.sources).toEqual([{ file: `${name}.py`, text: script }]);
  expect(text.match(/"\/(?!env\/|sample\/)[^"]*/g)).toBeNull();

  const { trace, fullTrace: _, ...results } = summarise(recording);
  const nothing = { params: {}, variants: [], scaling: [] };
  const report = createReport(study, { ...nothing, ...results, ...trace, sample: true });
  expect(reportAsMarkdown(report, study)).not.toMatch(/u000a/);
  const [first] = report.findings;
  const [rule, line] = CAUSES[name];
  expect(first).toMatchObject({ rule, about: "demonstration" });
  expect(first.severity).not.toBe("info");
  expect(script.split("\n")[first.line! - 1]).toMatch(line);
  expect(results.answer.suggestions![0].diff).toContain(`+++ b/${name}.py`);
});
