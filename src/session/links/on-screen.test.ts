/** Whatever is on the sender's screen, a link's recipient gets the same figures. */
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { fileOf, inProcess, SILENT } from "../../../test/support/in-process";
import { trainingTrace } from "../../../test/support/programs";
import { emptyTree } from "../../analysis/call-tree";
import { endTime } from "../../analysis/timeline";
import { withoutPrivateText } from "../../domains/profiles/privacy";
import { loadStudy } from "../../studies/table";
import { chooseStudy } from "../choose";
import { execute } from "../execute";
import { identify } from "../identify";
import { openLink } from "../open-report";
import { selectedIn } from "../view/figures";
import { flameOf } from "../view/flame";
import { functionsOf } from "../view/functions";
import {
  formatSelection,
  keyOfFrame,
  keyOfStack,
  keysOfLanes,
  rowOfStack,
} from "../view/selection";
import { formatStretch } from "../view/view";
import { omissionsOf } from "./omissions";
import { withScreen } from "./on-screen";
import { linkFragment } from "./share";

let sender;
beforeAll(async () => {
  const choice = chooseStudy(await identify([fileOf("trace.json", trainingTrace())]));
  const { report, fullTrace } = await execute({ ...choice, settings: {} }, inProcess(), SILENT);
  sender = { results: report, fullTrace, study: await loadStudy("profile") };
});

async function sent(view, length) {
  const fragment = await linkFragment(withScreen(sender, view), length, view);
  return { fragment, recipient: { results: await openLink(fragment), study: sender.study } };
}

const figures = ({ name, total, self, calls, whole, within }) => ({
  name: withoutPrivateText(name),
  total,
  self,
  calls,
  whole,
  within,
});

function spanAt(lane: number, row: number) {
  const { lanes } = sender.fullTrace;
  const { depth, start } = lanes[lane];
  const at = row % depth.length;
  return formatSelection({
    kind: "span",
    key: keysOfLanes(lanes)[lane],
    depth: depth[at],
    start: start[at],
  });
}

const share = fc.integer({ min: 0, max: 90 }).map((percent) => percent / 100);
const screens = fc.record({
  range: fc.option(share),
  zoom: fc.option(share),
  libraries: fc.constantFrom("", "shown"),
  kind: fc.constantFrom("stack", "function", "span"),
  lane: fc.nat(1),
  row: fc.noBias(fc.nat(1e5)),
});

function viewOf({ range, zoom, libraries, kind, lane, row }) {
  const end = endTime(sender.fullTrace.lanes);
  const view = {
    libraries,
    range: range === null ? "" : formatStretch([range * end, (range + 0.07) * end]),
    part: zoom === null ? "" : `${zoom}_${zoom + 0.01}`,
  };
  if (kind === "span") return { ...view, select: spanAt(lane, row) };
  const {
    tracks: [track],
    frames,
  } = flameOf(sender, view);
  const { rows } = functionsOf(sender, view);
  const key =
    kind === "stack"
      ? keyOfStack(track, frames, row % track.frame.length)
      : keyOfFrame(rows[row % rows.length]);
  return { ...view, select: formatSelection({ kind, key }) };
}

describe.each(["full", "short"] as const)("a %s link", (length) => {
  test("has the sender's selection with its figures, and no home folder", async () => {
    await fc.assert(
      fc.asyncProperty(screens, async (screen) => {
        const view = viewOf(screen);
        const { fragment, recipient } = await sent(view, length);
        expect(figures(selectedIn(recipient, view))).toEqual(figures(selectedIn(sender, view)));
        expect(JSON.stringify([recipient.results, view])).not.toContain("/ada/");
        expect(fragment.length).toBeLessThan(length === "short" ? 3750 : 198_000);
        if (screen.kind !== "stack") return;
        const {
          tracks: [track],
          frames,
        } = flameOf(recipient, view);
        const row = rowOfStack(track, frames, view.select.split("_")[1]);
        expect(track.duration[row] / selectedIn(sender, view).total).toBeCloseTo(1, 3);
      }),
      { numRuns: 15 },
    );
  });
});

test("a full link keeps the kernels that the sender zoomed in on", async () => {
  const stream = sender.fullTrace.lanes.find(({ name }) => name.startsWith("GPU"));
  const [from, to] = [stream.start[1000], stream.start[1020]];
  const { lanes, frames } = (await sent({ times: formatStretch([from, to]) }, "full")).recipient
    .results;
  const { frame, start } = lanes.find(({ name }) => name === stream.name);
  const inView = frame.filter((_, row) => start[row] > from + 1e-7 && start[row] < to - 1e-7);
  // The 1,001st kernel is that of the 101st layer, which calls operator 100 mod 40.
  expect(inView.map((each) => frames[each].name)).toEqual(
    Array.from({ length: 19 }, (_, at) => `kernel_${(101 + at) % 40}`),
  );
});

test("a short link says that it has no timeline, and a full one has nothing to say", async () => {
  const view = { select: spanAt(0, 5) };
  expect(omissionsOf((await sent(view, "short")).recipient, view)).toContain(
    "The timeline is left out.",
  );
  expect(omissionsOf((await sent(view, "full")).recipient, view)).toEqual([]);
});

test("a selected kernel is counted for as long as it ran in the range", () => {
  const spans = { frame: [0, 0, 0], depth: [0, 0, 0], start: [0, 2, 4], duration: [1, 1, 1] };
  const frames = [{ name: "gemm" }];
  const lanes = [{ name: "GPU 0", ...spans, calls: [1, 1, 1] }];
  const source = { ...sender, fullTrace: { frames, tree: emptyTree(), lanes } };
  const select = formatSelection({ kind: "function", key: keyOfFrame(frames[0]) });
  expect(selectedIn(source, { select })).toMatchObject({ total: 3, calls: 3, whole: 5 });
  expect(selectedIn(source, { select, range: "0.5_3.5" })).toMatchObject({
    total: 1.5,
    calls: 2,
    whole: 3,
  });
});

test.each([
  [25, []],
  [45, ["The table has only 30 of its 45 functions."]],
])(
  "a short link to a table of %i keeps the rows on the screen, and misses no timeline",
  async (count, said) => {
    const rows = Array.from(
      { length: count },
      (_, at) => `1 ${at + 1}.0 0.0 ${at + 1}.0 0.0 a.py:1(f${at})`,
    );
    const text = [
      "ncalls  tottime  percall  cumtime  percall filename:lineno(function)",
      ...rows,
    ].join("\n");
    const choice = chooseStudy(await identify([fileOf("table.txt", text)]));
    const { report } = await execute({ ...choice, settings: {} }, inProcess(), SILENT);
    const { study } = sender;
    const results = await openLink(
      await linkFragment(withScreen({ results: report, study }, {}), "short"),
    );
    expect(results.onScreen.functions.rows).toHaveLength(Math.min(count, 30));
    expect(results.pruned.lanes).toBe(0);
    expect(omissionsOf({ results, study }, {})).toEqual(said);
  },
);
