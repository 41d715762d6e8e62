/** The shape that docs/architecture.md describes. */
import { existsSync, readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { violation } from "../scripts/lint-layers.mjs";
import { STUDY_IDS } from "../src/studies/table";
import { sourcesIn } from "./support/sources";

const check = (from: string, to: string) => violation(from.split("/"), to.split("/"));

test.each([
  ["engine/run", "report/schema"],
  ["domains/power/model", "domains/genetics/statistics"],
  ["domains/hdf5/format/file", "domains/hdf5/survey/facts"],
  ["studies/ema/run", "studies/runner"],
  ["studies/table", "studies/ema/study"],
  ["session/execute", "studies/table"],
  ["ui/panels/ema/Panel", "studies/ema/study"],
  ["ui/dashboard/App", "ui/kit/Card"],
  ["ui/kit/figure", "report/format"],
])("the linter lets %s import %s", (from, to) => {
  expect(check(from, to)).toBeNull();
});

test.each([
  ["report/schema", "analysis/statistics", /must not import analysis/],
  ["domains/hdf5/answer", "studies/study", /must not import studies/],
  ["widgets/Card", "report/format", /not one of the layers/],
  ["cli/main", "ui/kit/Card", /nothing of the page/],
  ["ui/main", "cli/main", /must not import cli/],
  ["studies/hdf5/run", "domains/hdf5/format/file", /module at its top/],
  ["domains/power/model", "domains/genetics/readers/vcf", /module at its top/],
  ["studies/svd/run", "studies/matmul/run", /No study imports another/],
  ["cli/commands/scale", "studies/command/run", /through session/],
  ["ui/panels/ema/Panel", "studies/glm/study", /through session/],
  ["ui/state/page", "ui/panels/table", /must not import ui\/panels/],
  ["ui/kit/Card", "report/schema", /knows no Report/],
])("the linter stops %s from importing %s", (from, to, reason) => {
  expect(check(from, to)).toMatch(reason);
});

test("every folder of studies/ is a study", () => {
  const entries = readdirSync("src/studies", { withFileTypes: true });
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
  expect(folders.toSorted()).toEqual(STUDY_IDS.toSorted());
});

test("the docs, benchmarks and checks name only source files that exist", () => {
  const named = sourcesIn(["docs", "bench", "checks"], /\.(md|mjs|py)$/).flatMap(
    (text) => text.match(/\bsrc\/[\w/-]+(\.\w+)?(?=["`])/g) ?? [],
  );
  expect(named.length).toBeGreaterThan(20);
  expect(named.filter((path) => !existsSync(path))).toEqual([]);
});
