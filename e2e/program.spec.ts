/** The page of a recorded Python program. The recording's script smooths a signal, then uses a pool of two. */
import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { scratch } from "../test/support/fixtures";
import { axe, downloaded, drop, expect, savedReport, settle, test } from "./support/app";

const RECORDING = "e2e/support/grains.whyslow";
const files = scratch(test.afterAll);

const panel = (page: Page, id: string) => page.locator(`[data-panel=${id}]`);
const current = (page: Page) => panel(page, "source").locator("[data-current=true]");
const lineWith = (page: Page, text: string) =>
  panel(page, "source").getByRole("listbox").getByRole("option").filter({ hasText: text });

async function open(page: Page, file: string) {
  await drop(page, file);
  await settle(page);
}

test("a recording shows its lines, linked with the findings and the flame graph", async ({
  page,
}) => {
  await open(page, RECORDING);
  const finding = panel(page, "findings").locator("[data-open=true]");
  await expect(current(page)).toContainText(/1\.5\d s.* 20 +out\[i\] = 0\.25/);
  await expect(current(page)).toBeInViewport();
  await expect(finding).toContainText(/kernels\.py:20.*saves ≤.*out\[i\] = 0\.25.*Not tried/);
  expect(await downloaded(page, "Download the diff")).toContain(
    "\n-    for i in range(1, len(values) - 1):\n",
  );
  await expect(panel(page, "timeline")).toContainText(/Cores.*Memory.*main.*process 2.*process 3/);
  await expect(lineWith(page, "# <b>not itself</b>")).toHaveCount(1);

  await lineWith(page, "for j in range(n)").click();
  await expect(finding).toContainText("kernels.py:10");
  await expect(panel(page, "suggestion")).toContainText("for kernels.py:10");
  await page.keyboard.press("ArrowDown");
  await expect(panel(page, "selection")).toContainText(/kernels\.py:11.*nearest/);
  expect(
    (await axe(page).analyze()).violations.filter(({ impact }) => impact !== "moderate"),
  ).toEqual([]);

  // The first stack is the script's top level, which is in the other file.
  await page.keyboard.press("Escape");
  await page.getByRole("application", { name: /^Flame graph/ }).press("ArrowDown");
  await expect(current(page)).toContainText("import numpy as np");
  await expect(page.getByLabel("File", { exact: true })).toHaveValue("grains.py");
  await page.getByRole("button", { name: /^kernels\.py:20/ }).click();
  await expect(current(page)).toContainText("out[i] = 0.25");

  // A link holds no source text unless its sender ticks it.
  await lineWith(page, "best[i] = min").click();
  await expect(page).toHaveURL(/select=line_\w+_13&/);
  await page.goto(page.url().replace("#", "?recipient#"));
  await settle(page);
  await expect(current(page)).toContainText("kernels.py:13 nearest");
  await expect(page.locator("main")).not.toContainText("best[i]");
});

test("a fix leads with its gain, and a long file draws only the lines in sight", async ({
  page,
}) => {
  await open(page, RECORDING);
  const report = await savedReport(page);
  const { diff } = report.answer.suggestions[0];
  const place = { rule: "python-loop", file: "kernels.py", line: 20, diff };
  const difference = { where: "line 1", expected: "1.5", actual: "<i>2.5</i>" };
  const gain = { speedup: 4, interval: [3.5, 4.5] };
  const fixes = [
    {
      ...place,
      title: "Compile it",
      agrees: false,
      speedup: null,
      kept: false,
      reason: "It changes the output.",
      difference,
    },
    {
      ...place,
      title: "Use whole arrays",
      agrees: true,
      ...gain,
      kept: true,
      reason: "It is faster.",
    },
  ];
  const sources = report.answer.sources.map(({ file, text }) => ({
    file,
    text: `${text}${"pass\n".repeat(50_000)}the_end = 1\n`,
  }));
  const fixed = (name: string, patched: object, rest = {}) => {
    const answer = { ...report.answer, sources, fixes, patch: diff, patched };
    return files.write(name, JSON.stringify({ ...report, answer, ...rest }));
  };
  const common = {
    description: "",
    job: "Your program",
    backend: "external",
    workers: 1,
    counters: {},
  };
  const measured = {
    onePass: true,
    frames: [{ name: "original" }, { name: "patched" }],
    tree: { frame: [0, 1], depth: [0, 0], duration: [8, 2], calls: [1, 1] },
    lanes: [],
    variants: [
      { ...common, id: "original", label: "original", seconds: [7, 8, 9], agrees: null },
      { ...common, id: "patched", label: "patched", seconds: [2, 2, 3], agrees: true },
    ],
  };

  await open(page, fixed("measured.json", gain, measured));
  await expect(panel(page, "verdict")).toContainText(
    /The patch makes it 4\.0× as fast.*as written8\.00 s.*with the patch2\.00 s.*3\.5× to 4\.5×/,
  );
  await expect(page.getByRole("button", { name: "Before and after" })).toHaveAttribute(
    "aria-pressed",
    "true",
  );
  await expect(panel(page, "findings")).toContainText("Kept Use whole arrays");
  await expect(panel(page, "patch").locator("[data-change=removed]").first()).toHaveText(
    /^19- +for i in/,
  );
  expect(await downloaded(page, "Download the patch")).toBe(diff);
  await page.getByRole("tab", { name: "Fixes tried" }).click();
  await expect(panel(page, "attempts")).toContainText(
    /Rejected Compile it.*It changes the output.*<i>2\.5<\/i>/s,
  );

  await panel(page, "source").getByRole("listbox").press("End");
  await expect(lineWith(page, "50022 the_end = 1")).toBeInViewport();
  expect(await lineWith(page, "pass").count()).toBeLessThan(200);

  await open(page, fixed("predicted.json", { speedup: 4, predicted: true }));
  await expect(panel(page, "verdict")).toContainText(/is predicted to.*predicted speed-up/);
  await expect(panel(page, "patch")).toContainText("Predicted");
});

test("py-spy's lines use the same panel", async ({ page }) => {
  const stacks =
    "main (a.py:9);step (a.py:3) 60\nmain (a.py:9);step (a.py:4) 30\nmain (a.py:10) 10\n";
  await open(page, files.write("spy.txt", stacks));
  await expect(lineWith(page, "a.py")).toHaveText([
    /60% a\.py:3 step/,
    /30% a\.py:4 step/,
    /10% a\.py:10 main/,
  ]);
  await lineWith(page, "a.py:4").click();
  await expect(panel(page, "selection")).toContainText(/a\.py:4.*step.*90%/);
  // The line is selected in the flame graph too, in the row of lines under the stacks.
  await page.getByRole("application", { name: /^Flame graph/ }).press("ArrowRight");
  await expect(current(page)).toContainText("a.py:10");
});

test("the empty page offers the recorder as one file", async ({ page }) => {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download whyslow.pyz" }).click(),
  ]);
  expect(file.suggestedFilename()).toBe("whyslow.pyz");
  expect(readFileSync(await file.path())).toEqual(readFileSync("dist/web/whyslow.pyz"));
});
