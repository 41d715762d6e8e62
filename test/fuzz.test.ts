/** Damaged input gives an answer or a message, never a crash. Genotypes, HDF5 and profiles have their own. */
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compareReports } from "../src/analysis/compare/compare";
import { readConfig } from "../src/domains/training/bert/config";
import { readVocabulary } from "../src/domains/training/bert/vocabulary";
import { readDataset } from "../src/domains/training/cnn/dataset";
import { readNumericTable } from "../src/io/numeric-table";
import { sniff } from "../src/io/sniff";
import { identify } from "../src/session/identify";
import { shareable } from "../src/session/links/share";
import { openLink, openSavedReport } from "../src/session/open-report";
import { reportAsMarkdown } from "../src/session/report-document";
import { loadStudy, STUDY_IDS } from "../src/studies/table";
import { damaged, isReadOrRefused } from "./support/damage";
import { sample } from "./support/fixtures";
import { fileOf, runStudy } from "./support/in-process";
import { npy } from "./support/npy";
import { storedLinks } from "./support/stored";

const head = (name: string, lines: number) =>
  readFileSync(sample(name), "utf8").split("\n", lines).join("\n");
const table = (bytes: Buffer) => readNumericTable(sniff(fileOf("table", bytes)));
const REPLICATE = "//\nsegsites: 3\npositions: 0.1 0.5 0.9\n010\n011\n110\n000\n\n";

test.each([
  ["a table of numbers", 'day,"a",b\n2024-01-02,1.5,2\n2024-01-03,-3e2,4\n', table, 400],
  ["a .npy file", npy(new Float32Array([1, 2, 3, 4, 5, 6]), [2, 3], "<f4"), table, 400],
  [
    "labelled sentences",
    head("reviews.train.tsv", 14),
    (bytes) => readDataset([fileOf("train", bytes)], 1),
    300,
  ],
  [
    "a vocabulary",
    head("reviews.vocab.txt", 12),
    (bytes) => readVocabulary("vocab", String(bytes)),
    200,
  ],
  [
    "a BERT config",
    head("reviews.bert_config.json", 99),
    (bytes) => readConfig("config", String(bytes), { file: "vocab", size: 97 }),
    400,
  ],
  [
    "ms replicates",
    `ms 4 2 -t 5 -I 4 1 1 1 1\n1 2 3\n\n${REPLICATE.repeat(2)}`,
    (bytes) => runStudy({ ms: bytes }, { samples: "3", workers: "1" }, "power"),
    30,
  ],
  [
    "a file of no known kind",
    head("reviews.corpus.txt", 3),
    (bytes) => identify([fileOf("file", bytes)]),
    200,
  ],
])("%s, damaged", async (_, clean, read, numRuns) => {
  await expect(Promise.resolve(read(Buffer.from(clean)))).resolves.toBeDefined();
  await fc.assert(
    fc.asyncProperty(damaged(clean), (bytes) => isReadOrRefused(() => read(bytes))),
    { numRuns },
  );
});

/** Every place in a JSON value, but only the first items of each array. */
function placesIn(value: unknown): [holder: object, key: string][] {
  if (typeof value !== "object" || value === null) return [];
  const entries = Object.entries(value).slice(0, Array.isArray(value) ? 2 : Infinity);
  return entries.flatMap(([key, inner]) => [[value, key], ...placesIn(inner)]);
}

test.each(STUDY_IDS)("a Report of %s with one value edited", async (id) => {
  const study = await loadStudy(id);
  const clean = await openLink(storedLinks(id).short);
  const values = fc.constantFrom(undefined, null, 0, -1, 1e9, 1e308, "", "x", [], {});
  const isHandled = (place: number, value: unknown) =>
    isReadOrRefused(async () => {
      const edited = structuredClone(clean);
      const [holder, key] = placesIn(edited)[place];
      holder[key] = value;
      const report = await openSavedReport(JSON.stringify(edited), "edited.json");
      reportAsMarkdown(shareable({ ...report, findings: study.diagnose(report) }, study), study);
      compareReports([clean, report]);
    });
  const places = fc.noBias(fc.nat(placesIn(clean).length - 1));
  const { errorInstance, counterexample } = await fc.check(
    fc.asyncProperty(places, values, isHandled),
    { numRuns: 80, endOnFailure: true },
  );
  expect(
    errorInstance && [
      placesIn(clean)[counterexample[0]][1],
      counterexample[1],
      errorInstance.stack,
    ],
  ).toBeNull();
});
