import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { fileOf, inProcess } from "../../test/support/in-process";
import { reduceRun } from "../engine/events";
import { loadStudy, STUDY_IDS } from "../studies/table";
import { chooseStudy } from "./choose";
import { execute } from "./execute";
import { identify } from "./identify";

const SAMPLE = ["simulated.vcf.bgz", "simulated.populations.txt"];

/** The state after each event, as the page would hold it. */
async function statesOf(names: string[], listener = {}) {
  const refs = names.map((name) => fileOf(name, readFileSync(`public/samples/${name}`)));
  const request = {
    ...chooseStudy(await identify(refs)),
    settings: { samples: "3", workers: "1" },
    isSample: true,
  };
  const states = [];
  const onEvent = (event) => states.push(reduceRun(states.at(-1) ?? null, structuredClone(event)));
  const finished = await execute(request, inProcess(1), { ...listener, onEvent });
  return { states, finished };
}

let followed;
beforeAll(async () => {
  followed = await statesOf(SAMPLE, { drawn: async () => {} });
}, 60_000);

test("whoever follows the events gets a verdict before the answer, and at last the Report", () => {
  const { states, finished } = followed;
  const early = states.findLast(({ results }) => !results.answer).results;
  expect(early.findings.map(({ rule }) => rule)).toContain("repeated-work");
  expect(early.tree.frame.length).toBeGreaterThan(0);

  const last = states.at(-1);
  const { variants, scaling, caveats, input, findings } = finished.report;
  expect(last.results).toMatchObject({ variants, scaling, caveats, input });
  expect(last.results.findings.map(({ rule }) => rule)).toEqual(findings.map(({ rule }) => rule));
  expect(last.finished.report).toEqual(finished.report);
});

test("timings arrive round by round, and findings wait for the third", () => {
  const { states } = followed;
  const all = states.map(({ results }) => results);
  for (const part of ["variants", "scaling"])
    expect([...new Set(all.map((each) => each[part][0]?.seconds.length))]).toEqual([
      undefined,
      1,
      2,
      3,
    ]);
  const early = all.filter(({ variants }) => variants[0]?.seconds.length < 3);
  expect(early.flatMap(({ findings }) => findings)).toEqual([]);
  expect(early.at(-1).tree.frame.length).toBeGreaterThan(0);
});

test("the tree holds one pass of each variant, and the one reading of the file", () => {
  const { report } = followed.finished;
  const { tree, frames, variants, scaling, lanes } = report;
  const nameOf = (row) => frames[tree.frame[row]].name;
  const roots = [...tree.depth.keys()].filter((row) => tree.depth[row] === 0);
  expect(
    roots
      .map(nameOf)
      .filter((name) => name !== "All trios")
      .toSorted(),
  ).toEqual(["Whole file", ...variants.map(({ label }) => label)].toSorted());
  for (const { label, seconds } of variants) {
    const pass = tree.duration[roots.find((row) => nameOf(row) === label)];
    expect(pass).toBeLessThan(1.01 * seconds.toSorted((a, b) => a - b)[1]);
  }
  const passes = tree.calls.filter((_, row) => nameOf(row) === "allele_frequency");
  expect(Math.max(...passes)).toBeLessThanOrEqual(variants[0].counters.frequencyPasses);
  const [from, to] = scaling.at(-1).during;
  expect(lanes.some(({ start }) => start.some((at) => at >= from && at <= to))).toBe(true);
  expect(report).toMatchObject({ onePass: true, sample: true });
  expect(new Set(report.findings.map(({ about }) => about))).toEqual(new Set(["demonstration"]));
});

test("a run that asks a question makes no Report", async () => {
  const { states, finished } = await statesOf(SAMPLE.slice(0, 1));
  expect(finished).toBeNull();
  expect(states.at(-1).question.detail.asks).toBe("populations");
  expect(states.at(-1).finished).toBeUndefined();
});

test.each(STUDY_IDS)("%s finds nothing in a run that has only begun", async (id) => {
  const study = await loadStudy(id);
  const start = { study: study.id, params: {}, machine: inProcess().machine };
  expect(study.id).toBe(id);
  expect(study.diagnose(reduceRun(null, { type: "start", start }).results)).toEqual([]);
});
