import { expect, test } from "vitest";
import { reduceRun } from "./events";

const start = { study: "ema", created: "2026-01-01T00:00:00Z", params: {}, machine: { cores: 2 } };
const after = (...events) => [{ type: "start", start }, ...events].reduce(reduceRun, null);

test("a run has no input and no answer until it reports them", () => {
  const { results } = after();
  expect(results).toMatchObject({ ...start, variants: [], findings: [] });
  expect(results).not.toHaveProperty("input");
  expect(results).not.toHaveProperty("answer");
  expect(after({ type: "answer", answer: { D: 0.2 } }).results.answer).toEqual({ D: 0.2 });
});

test("variants and caveats add up, and a variant timed again keeps its place", () => {
  const { results } = after(
    {
      type: "variants",
      variants: [
        { id: "a", seconds: [1] },
        { id: "b", seconds: [2] },
      ],
    },
    { type: "caveat", caveat: "first" },
    {
      type: "variants",
      variants: [
        { id: "c", seconds: [3] },
        { id: "a", seconds: [1, 4] },
      ],
    },
    { type: "caveat", caveat: "second" },
  );
  expect(results.variants.map(({ id, seconds }) => [id, ...seconds])).toEqual([
    ["a", 1, 4],
    ["b", 2],
    ["c", 3],
  ]);
  expect(results.caveats).toEqual(["first", "second"]);
});

test("what is found out about the machine is added to it", () => {
  const { results } = after(
    { type: "machine", machine: { gpu: { name: "any" } } },
    { type: "machine", machine: { ceilings: [] } },
  );
  expect(results.machine).toEqual({ cores: 2, gpu: { name: "any" }, ceilings: [] });
});

test("progress leaves the results the same object, so that it redraws no panel", () => {
  const before = after();
  const progress = { stage: "Reading", fraction: 0.5, secondsLeft: null };
  const now = reduceRun(before, { type: "progress", progress });
  expect(now.progress).toBe(progress);
  expect(now.results).toBe(before.results);
});
