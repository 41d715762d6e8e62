import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { hasShared, shared } from "../../../test/support/fixtures";
import { readProfile } from "../../../test/support/read-profile";
import { storedReport } from "../../../test/support/stored";
import { reportWith, treeOf, variantWith } from "../../../test/support/timed-reports";
import { functionChanges } from "../../analysis/compare/functions";
import { functionTable } from "../../document/tables/comparison";
import type { Report } from "../../report/schema";
import { loadStudy } from "../../studies/table";
import { linkFragment } from "../links/share";
import { openLinks, openSavedReport } from "../open-report";
import type { View } from "../view/view";
import { changesInView, selectedChange, selectionOfChange } from "./changes";
import { differentialOf } from "./differential";
import { comparisonFragment } from "./link";
import { omissionsOfComparison } from "./on-screen";
import { pairOf } from "./sides";
import { upgradeComparisonView } from "./upgrade";

const study = await loadStudy("profile");

const changesOf = (sides: Report[], view: View = {}) => functionChanges(...pairOf(sides, view))!;
const flameOf = (sides: Report[], view: View = {}) =>
  differentialOf(pairOf(sides, view), study, view)!;
const viaLink = async (sides: Report[], view: View = {}) =>
  openLinks(`#${await comparisonFragment(sides, "short", view)}`);

describe("the differential flame graph", () => {
  const before = reportWith(
    treeOf({ main: 10, "main;a": 6, "main;a;c": 4, "main;b": 2, "main;b;c": 1 }),
  );
  const after = reportWith(treeOf({ main: 6, "main;b": 3, "main;b;c": 2, "main;d": 1, idle: 4 }));

  it("matches whole stacks, not names", () => {
    expect(flameOf([before, after])).toMatchObject({
      before: [10, 2, 1, 0, 0],
      after: [6, 3, 2, 1, 4],
    });
    expect(flameOf([before, { ...after, unit: "samples" }]).after).toEqual([
      0.6, 0.3, 0.2, 0.1, 0.4,
    ]);
  });

  it("calls nothing new that the other side may have pruned", () => {
    const pruned = { ...before, pruned: { resolution: 0, narrowestFrame: 1 } };
    expect(flameOf([pruned, after]).before).toEqual([10, 2, 1, null, null]);
  });

  it("calls a stack new beside an estimate only if its last call was never made", () => {
    const functions = ["main", "b", "d", "idle"].map((name) => ({ name, self: 1, calls: 1 }));
    const estimated = (edges: { caller: number; callee: number }[]) =>
      reportWith({
        ...before,
        estimated: true,
        answer: { unit: "s", total: 10, functions, edges },
      });
    expect(flameOf([estimated([{ caller: 0, callee: 2 }]), after]).before[3]).toBeNull();
    expect(flameOf([estimated([{ caller: 1, callee: 2 }]), after]).before[3]).toBe(0);
  });

  it("matches a stack of any depth", () => {
    const depth = [...Array(30_000).keys()];
    const ones = depth.map(() => 1);
    const tree = { depth, frame: depth.map(() => 0), duration: ones, calls: ones };
    const deep = reportWith({ frames: [{ name: "f" }], tree });
    expect(flameOf([deep, deep]).before.at(-1)).toBe(1);
  });

  it("shows one pass of one variant, on the baseline's slice", () => {
    const run = (size: number) =>
      reportWith({
        ...treeOf({ x: 8 * size, y: 2 * size, "y;f": size }),
        onePass: true,
        variants: ["x", "y"].map((label) =>
          variantWith(label, [1], { label, slice: { unit: "sites", size, of: 9 } }),
        ),
      });
    expect(flameOf([run(1), run(3)], { variant: "y" })).toMatchObject({
      before: [2, 1],
      after: [2, 1],
    });
  });

  it("opens the frame and the zoom of an old link", () => {
    const old = { widths: "before", frame: "0_2", zoom: "0.1_0.5" } as const;
    const view = upgradeComparisonView([before, after], study, old);
    const flame = flameOf([before, after], view);
    expect(view.part).toBe("0.1_0.5");
    expect(flame.before[flame.drawn.rowOf.get(view.select!.split("_")[1])!]).toBe(4);
  });
});

describe("pasted tables", () => {
  const pasted = (heading: string, ...rows: [name: string, self: string][]) =>
    readProfile(
      [
        heading,
        "ncalls tottime percall cumtime percall filename:lineno(function)",
        ...rows.map(([name, self]) => `1 ${self} ${self} ${self} ${self} a.py:1(${name})`),
      ].join("\n"),
    );
  const whole = pasted("2 function calls in 9.000 seconds", ["f", "6.000"], ["g", "3.000"]);

  it("leave unknown what was cut off, but for the time that is left over", async () => {
    const cut = await pasted("5 function calls in 5.000 seconds", ["f", "4.000"]);
    const changes = changesOf([await whole, cut]);
    expect(changes.functions[1]).toMatchObject({ name: "g", after: null, change: null });
    expect(functionTable(changes, ["a", "b"]).rows).toEqual([
      ["f", "6.00 s", "4.00 s", "−2.00 s", "1 → 1"],
      ["g", "3.00 s", "not listed", "unknown, beyond −2.00 s", "1 → ?"],
    ]);
  });

  it("show a function as gone when every call is accounted for", async () => {
    const other = await pasted("1 function calls in 4.000 seconds", ["f", "4.000"]);
    expect(changesOf([await whole, other]).functions[0]).toMatchObject({ name: "g", change: -3 });
  });
});

/** Whatever `link` states is what `whole` does. */
function expectNothingWrong(whole: Report[], link: Report[], view: View) {
  const truth = new Map(changesOf(whole, view).functions.map((each) => [each.name, each]));
  const known = changesOf(link, view).functions.filter(({ change }) => change !== null);
  expect(known).toEqual(known.map(({ name }) => truth.get(name)));
  const [all, kept] = [flameOf(whole, view), flameOf(link, view)];
  for (const side of ["before", "after"] as const) {
    const stated = kept[side].flatMap((cost, row) => (cost === null ? [] : [row]));
    expect(stated.map((row) => kept[side][row])).toEqual(
      stated.map((row) => all[side][all.drawn.rowOf.get(kept.drawn.keys[row])!]),
    );
  }
}

describe("a short link", () => {
  // Few names in two files, so that there are namesakes, and stacks that only one side has.
  const frame = fc
    .tuple(fc.nat(59), fc.constantFrom("a", "b"))
    .map(([name, file]) => `f${name} (${file}.py:${name})`);
  const line = fc
    .tuple(fc.array(frame, { minLength: 1, maxLength: 4 }), fc.integer({ min: 1, max: 99_999 }))
    .map(([stack, samples]) => `${stack.join(";")} ${samples}\n`);
  const folded = fc.array(line, { minLength: 150, maxLength: 200 }).map((lines) => lines.join(""));
  const views = fc.record({
    baseline: fc.constantFrom("", "1"),
    widths: fc.constantFrom("", "before"),
    part: fc.constantFrom("", "0.6_0.7"),
    search: fc.constantFrom("", "f1"),
  });

  it("shows each change as the whole Reports do, or as unknown, and keeps what is selected", () =>
    fc.assert(
      fc.asyncProperty(
        folded,
        folded,
        folded,
        views,
        fc.nat(),
        async (both, a, b, chosen, pick) => {
          const whole = await Promise.all([both + a, both + b].map((text) => readProfile(text)));
          const [{ functions }, { keys }] = [
            changesOf(whole, chosen),
            flameOf(whole, chosen).drawn,
          ];
          const select =
            pick % 2
              ? selectionOfChange(functions[pick % functions.length])
              : `stack_${keys[pick % keys.length]}`;
          const view = { ...chosen, select };
          const link = await viaLink(whole, view);
          expect(omissionsOfComparison(link)).toHaveLength(2);
          for (const later of [view, { baseline: "1" }, {}]) expectNothingWrong(whole, link, later);

          const top = (sides: Report[]) => changesInView(changesOf(sides, view), view).slice(0, 10);
          expect(top(link)).toEqual(top(whole));
          const selected = (sides: Report[]) => {
            const { drawn, before, after } = flameOf(sides, view);
            const row = drawn.rowOf.get(select.split("_")[1])!;
            const stack = [before[row], after[row], drawn.tree.start[row]];
            return selectedChange(changesOf(sides, view), view) ?? stack;
          };
          expect(selected(link)).toEqual(selected(whole));
        },
      ),
      { numRuns: 8, endOnFailure: true },
    ));

  it.each(["svd", "introgression", "hdf5", "power"])(
    "keeps the chosen variant of %s",
    async (id) => {
      const report = await openSavedReport(readFileSync(storedReport(id), "utf8"), id);
      const whole = [report, report];
      const view = { variant: flameOf(whole).roots.at(-1) };
      const [all, kept] = [whole, await viaLink(whole, view)].map((sides) => flameOf(sides, view));
      expect([kept.root, kept.drawn.keys, kept.before]).toEqual([
        all.root,
        all.drawn.keys,
        all.before,
      ]);
    },
  );

  it("claims no omission where everything fits", async () => {
    const lines = Array.from({ length: 9 }, (_, at) => `main;f${at} ${at + 1}\n`).join("");
    const small = await readProfile(lines);
    expect(omissionsOfComparison(await viaLink([small, small]))).toEqual([]);
  });

  it.skipIf(!hasShared)("keeps the changes between two real traces, and invents none", async () => {
    const whole = await Promise.all(
      [0, 4].map((workers) =>
        readProfile(
          readFileSync(shared(`profiles/public/gpu/kineto_resnet50_workers${workers}.json.gz`)),
        ),
      ),
    );
    const link = await viaLink(whole);
    expectNothingWrong(whole, link, {});
    expect(changesOf(link).functions.slice(0, 20)).toEqual(changesOf(whole).functions.slice(0, 20));

    const apart = await Promise.all(whole.map((report) => linkFragment(report, "short")));
    const truth = new Map(changesOf(whole).functions.map(({ name, change }) => [name, change]));
    for (const { name, change } of changesOf(await openLinks(`#${apart.join("&")}`)).functions)
      expect([null, truth.get(name)]).toContain(change);
  });
});
