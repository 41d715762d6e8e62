import { expect, test } from "vitest";
import { emptyTrace, treeBetweenInSteps } from "../../analysis/timeline";
import { loadStudy } from "../../studies/table";
import { selectedIn } from "./figures";
import { viewOfEvidence } from "./findings";
import { flameOf } from "./flame";
import { formatSelection, keyOfFrame } from "./selection";
import { upgradeView } from "./upgrade";

const frames = ["Slow", "Fast", "count", "sum"].map((name) => ({ name }));
const variant = (label: string, size: number) => ({
  id: label.toLowerCase(),
  label,
  job: "",
  slice: { unit: "sites", size },
});

/** Slow: count 6 s, sum 1 s, itself 1 s. Fast, on ten times the sites: sum 1.5 s, itself 0.5 s. */
const results = {
  ...emptyTrace(),
  frames,
  onePass: true,
  variants: [variant("Slow", 10), variant("Fast", 100)],
  findings: [{ rule: "one" }, { rule: "other" }, { rule: "one" }],
  tree: {
    frame: [0, 2, 3, 1, 3],
    depth: [0, 1, 1, 0, 1],
    duration: [8, 6, 1, 2, 1.5],
    calls: [1, 37, 2, 1, 1],
  },
  lanes: [
    {
      name: "Worker 1",
      frame: [0, 2, 3],
      depth: [0, 1, 1],
      start: [0, 0, 6],
      duration: [8, 6, 1],
      calls: [1, 1, 1],
    },
    {
      name: "Worker 2",
      frame: [1, 3],
      depth: [0, 1],
      start: [8, 8],
      duration: [2, 1.5],
      calls: [1, 1],
    },
    { name: "GPU", frame: [2], depth: [0], start: [5], duration: [4], calls: [1] },
  ],
};
const source = { results, study: await loadStudy("matmul") };

const drawn = (view) =>
  flameOf(source, view).tracks.map(({ frame, duration }) =>
    frame.map((each, row) => `${frames[each].name} ${duration[row]}`).join(", "),
  );

test("the flame graph shows one variant, or two on as much input", () => {
  expect(drawn({})).toEqual(["Slow 8, count 6, sum 1"]);
  expect(drawn({ variant: "Fast" })).toEqual(["Fast 2, sum 1.5"]);
  expect(drawn({ before: "Slow", variant: "Fast" })).toEqual([
    "Slow 80, count 60, sum 10",
    "Fast 2, sum 1.5",
  ]);
});

test("a range holds what the threads did in it, and nothing of the GPU", () => {
  expect(drawn({ range: "5.5_8.25" })).toEqual(["Slow 2.5, sum 1, count 0.5, Fast 0.25, sum 0.25"]);
});

test("a finding selects its function, as a share of its own variant", () => {
  const view = viewOfEvidence(source, { variant: "fast", frame: "sum" });
  expect(selectedIn(source, view)).toMatchObject({ name: "sum", total: 1.5, whole: 2 });
});

test.each([
  [{ frame: "0_4" }, { name: "sum", total: 1.5 }, { variant: "Fast" }],
  [{ callers: "2", flame: "table" }, { name: "count", calls: 37 }, { main: "functions" }],
  [
    { span: "1_1", timeline: "0.5_1" },
    { name: "sum", within: "Worker 2" },
    { times: "5.0000_10.0000" },
  ],
  [
    { flame: "time", lane: "Worker 2", frame: "0_0" },
    { name: "Fast", within: "Worker 2" },
    { maximised: "strip" },
  ],
  [
    { finding: "2", zoom: "0.8_0.9", search: "sum" },
    null,
    { finding: "one.2", variant: "Fast", part: "0_0.5", search: "sum" },
  ],
])("the first release's settings %j open on the same thing", (old, selected, settings) => {
  const view = upgradeView(source, old);
  expect(view).toMatchObject(settings);
  expect({ selected: selectedIn(source, view) }).toMatchObject({ selected });
  expect(upgradeView(source, view)).toEqual(view);
});

test("a kernel that is only on the timeline has its launches added up", () => {
  const launches = { frame: [3, 2, 3], depth: [0, 0, 0], calls: [1, 1, 4] };
  const lanes = [{ name: "GPU", ...launches, start: [0, 2, 7], duration: [1, 5, 3] }];
  const trace = { ...results, ...emptyTrace(), frames, lanes, variants: [], onePass: undefined };
  const select = formatSelection({ kind: "function", key: keyOfFrame(frames[3]) });
  expect(selectedIn({ ...source, results: trace }, { select })).toMatchObject({
    total: 4,
    calls: 5,
    whole: 10,
  });
});

test("namesakes in two folders are two functions, and a home folder makes no difference", () => {
  const keyIn = (folder: string) =>
    keyOfFrame({ name: "<module>", file: `${folder}/__init__.py`, line: 1 });
  expect(keyIn("/home/ada/numpy")).not.toBe(keyIn("/home/ada/scipy"));
  expect(keyIn("/home/ada/numpy")).toBe(keyIn("~/numpy"));
});

test("a range that is added up in steps counts each call once", async () => {
  // One call of 200,000 s, which makes a call of half a second every second.
  const rows = Array.from({ length: 200_001 }, (_, row) => row);
  const depth = rows.map((row) => Math.min(1, row));
  const start = rows.map((row) => Math.max(0, row - 1));
  const duration = rows.map((row) => (row === 0 ? 200_000 : 0.5));
  const lane = { name: "", frame: depth, depth, start, duration, calls: rows.map(() => 1) };
  expect(await treeBetweenInSteps([lane, lane], 0.25, 199_999.25)).toMatchObject({
    duration: [399_998, 199_999],
    calls: [2, 400_000],
  });
});
