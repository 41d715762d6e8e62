import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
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
  };
  const states = [];
  const onEvent = (event) => states.push(reduceRun(states.at(-1) ?? null, structuredClone(event)));
  const finished = await execute(request, inProcess(1), { ...listener, onEvent });
  return { states, finished };
}

test("whoever follows the events gets a verdict before the answer, and at last the Report", async () => {
  const { states, finished } = await statesOf(SAMPLE, { drawn: async () => {} });
  const early = states.findLast(({ results }) => !results.answer).results;
  expect(early.findings.map(({ rule }) => rule)).toContain("repeated-work");
  expect(early.tree.frame.length).toBeGreaterThan(0);

  const last = states.at(-1);
  const { variants, scaling, caveats, input, findings } = finished.report;
  expect(last.results).toMatchObject({ variants, scaling, caveats, input });
  expect(last.results.findings.map(({ rule }) => rule)).toEqual(findings.map(({ rule }) => rule));
  expect(last.finished.report).toEqual(finished.report);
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
