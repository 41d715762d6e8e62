/** What a link to a recorded program may hold, with its source text ticked and without. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { array, programOf } from "../../../test/support/python";
import { diffOf } from "../../domains/python/diff";
import { summarise } from "../../domains/python/summarise";
import { study } from "../../studies/program/study";
import { comparisonFragment } from "../comparison/link";
import { createReport } from "../create-report";
import { openLink, openLinks } from "../open-report";
import { reportAsMarkdown } from "../report-document";
import { selectedIn } from "../view/figures";
import { selectedLine, viewOfLine } from "../view/lines";
import { formatSelection, keyOfFrame } from "../view/selection";
import { omissionsOf } from "./omissions";
import { linkFragment } from "./share";

/** Where the script is, as seen from the working directory. */
const FOLDERS = [
  "",
  "../",
  "src/",
  "../../home/USER/",
  "../../../../../../../../home/USER/work/",
  "../../USER/tools/",
  "../../scratch/project/USER/",
  "../../Users/USER USER/My Code/",
  "home/USER/",
  "gpfs/home2/USER/",
];
const HOMES = [
  "/home/USER",
  "/Users/USER",
  "/gpfs/home/users/USER",
  "/global/homes/u/USER",
  "../../home/USER",
  String.raw`C:\\Users\\USER USER`,
];
const LIBRARIES = ["/home/USER/env/lib/python3.12/site-packages", "/nfs/USER/bundle.zip"];

const word = fc.stringMatching(/^[a-z]{6}$/);
const cases = fc.record({
  folder: fc.constantFrom(...FOLDERS),
  home: fc.constantFrom(...HOMES),
  library: fc.constantFrom(...LIBRARIES),
  user: word.map((text) => `user${text}`),
  /** Only in the source. */
  written: word.map((text) => `written${text}`),
  /** Only in what the program was given, and gave. */
  data: word.map((text) => `data${text}`),
});

function reportOf({ folder, home, library, user, written, data }) {
  const source = `
    import numpy as np
    HOME = "${home}"
    tables = load("${home}/${written}")  # ${written}
    x = tables["${written}"]
    total = 0.0
    for i in range(len(x)):
        total += x[i] * x[i]  # hot
    print(np.sort(tables["${written}"]), "${written}")  # hot
  `;
  const file = `${folder}analysis.py`.replaceAll("USER", user);
  const counts = { reads: 1, writes: 0, appends: 0, rereads: 0, bytes: 9 };
  const opened = { file, line: 3, path: `/${data}.h5`, ...counts, existed: true, readFirst: true };
  const { recording: plain } = programOf(source, {
    values: { x: array([1e5]), [`tables['${written}']`]: array([1e5]) },
    trips: 1e5,
    process: { host: data, executable: `${home}/bin/python`, opened: [opened] },
  });
  const recording = JSON.parse(
    JSON.stringify(plain).replaceAll('"main.py"', JSON.stringify(file)).replaceAll("USER", user),
  );
  recording.run.program = `${data}.sh`;
  const { trace, fullTrace: _, answer, ...rest } = summarise(recording);
  const [{ text }] = recording.sources;
  const diff = diffOf({ [file]: text }, { [file]: text.replace("x = ", "x = +") });
  const attempt = { rule: "edit", title: "Your edit", file, line: 4, speedup: null, diff };
  const rejected = {
    ...attempt,
    agrees: false,
    kept: false,
    reason: "It changes a file.",
    failure: `KeyError: ${data}`,
    difference: { where: `${data}.csv, line 2`, expected: data, actual: `${data}!` },
    remaining: { rule: "hot-line", file, title: "", evidence: `tables['${written}'] is a list.` },
  };
  const kept = { ...attempt, agrees: true, kept: true, reason: "", speedup: 2 };
  return createReport(study, {
    params: {},
    variants: [],
    scaling: [],
    ...rest,
    ...trace,
    frames: [...trace.frames, { name: "load", file: `${library.replace("USER", user)}/io.py` }],
    answer: { ...answer, fixes: [rejected, kept], patch: diff, patched: { speedup: 2 } },
  });
}

const textIn = async (fragment: string) => JSON.stringify(await openLinks(`#${fragment}`));

test("a link holds source text only if asked, and never data or a home", async () => {
  const holds = async (each, length) => {
    const report = reportOf(each);
    const plain = await textIn(await linkFragment(report, length));
    const compared = await textIn(await comparisonFragment([report, report], length, {}));
    const ticked = await textIn(await linkFragment(report, length, {}, { source: true }));
    for (const text of [plain, compared, ticked]) {
      expect(text).toContain("analysis.py");
      expect(text).not.toContain(each.user);
      expect(text).not.toContain(each.data);
    }
    for (const text of [plain, compared]) {
      expect(text).not.toContain(each.written);
      expect(text).not.toContain("x[i] * x[i]");
    }
    expect(ticked).toContain(`# ${each.written}`);
  };
  await fc.assert(fc.asyncProperty(cases, fc.constantFrom("full", "short"), holds), {
    numRuns: 25,
  });
});

const [example] = fc.sample(cases, 1);

test.each(FOLDERS)("a script in %j keeps its quoted line and its selection", async (folder) => {
  const report = reportOf({ ...example, folder });
  const link = await openLink(`#${await linkFragment(report, "full", {}, { source: true })}`);
  expect(JSON.stringify(link)).not.toContain(example.user);
  expect(reportAsMarkdown(link, study)).toContain("```python\nprint(np.sort(");
  expect(link.answer.patch).toContain(`+++ b/${link.findings[0].file}`);
  const select = formatSelection({ kind: "function", key: keyOfFrame(report.frames[0]) });
  expect(selectedIn({ results: link, study }, { select })?.name).toBe("<module>");
  const { select: line } = viewOfLine({ results: report, study }, report.answer.lines[0]);
  expect(link.answer.lines[0]).toMatchObject(selectedLine({ results: link, study }, line)!);
});

test("source with no home in it arrives unchanged, and namesakes stay apart", async () => {
  const report = reportOf({ ...example, folder: "", home: "https://example.org/users/a?b=1" });
  const others = ["../a/util.py", "../b/util.py"].map((file) => ({ file, text: "y = a/u/b\n" }));
  const sources = [...report.answer.sources!, ...others];
  const whole = { ...report, answer: { ...report.answer, sources } };
  const { answer } = await openLink(`#${await linkFragment(whole, "full", {}, { source: true })}`);
  expect(answer.patch).toBe(report.answer.patch);
  expect(answer.sources.map(({ text }) => text)).toEqual(sources.map(({ text }) => text));
  expect(answer.sources.map(({ file }) => file)).toEqual([
    "analysis.py",
    "…/util.py",
    "…/2/util.py",
  ]);
});

test("source that does not fit is left out whole, and both sides are told", async () => {
  const report = reportOf(example);
  const text = fc.sample(word, 2000).join("\n");
  const long = { ...report, answer: { ...report.answer, sources: [{ file: "long.py", text }] } };
  const fragment = await linkFragment(long, "short", {}, { source: true });
  const results = await openLink(`#${fragment}`);
  expect(fragment.length).toBeLessThanOrEqual(3700);
  expect(results.answer.sources).toBeUndefined();
  expect(results.answer.patch).toContain("x = +");
  expect(omissionsOf({ results, study }, {})).toContain("Some of the source text is left out.");
});
