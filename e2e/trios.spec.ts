import { readFileSync, rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import type { Trio } from "../src/domains/genetics/answer";
import { findTrio } from "../src/domains/genetics/present";
import { whyslow, whyslowJson } from "../test/support/command";
import * as write from "../test/support/encodings";
import { scratch } from "../test/support/fixtures";
import { axe, downloaded, drop, expect, settle, test } from "./support/app";

const files = scratch(test.afterAll);
const populations = ["<i>e</i>", "a", "b", "c", "d", "Outgroup"];
const data = write.randomGenotypes(1, { samples: 12, sites: 900, missing: 0.05, populations });

const writeAll = (contents: Record<string, string | Uint8Array>) =>
  Object.entries(contents).map(([name, content]) => files.write(name, content));

/** What the command writes for the same data. */
function exported(bed: string, flag: string, ...flags: string[]) {
  whyslow(["stats", bed, flag, files.path("out"), ...flags]);
  return readFileSync(files.path("out"), "utf8");
}

const rowsOf = (page: Page) => page.getByRole("table", { name: "Trios" }).locator("tbody tr");
const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
const cellsOf = (text: string, separator = "\t") =>
  text
    .trim()
    .split("\n")
    .map((line) => line.split(separator));
const sortedLines = (text: string) => text.split("\n").toSorted();

async function tableAs(page: Page, button: string) {
  await page.locator("#answer").getByRole("button", { name: "TSV", exact: true }).click();
  const text = await downloaded(page, button);
  await page.keyboard.press("Escape");
  return text;
}

async function expectChosen(page: Page, [P1, P2, P3]: string[]) {
  await expect(page.locator("#answer [aria-current=true]")).toHaveText(`${P1}, ${P2}, ${P3}`);
}

async function pick(page: Page, trio: string[]) {
  await openTab(page, "Statistics");
  for (const [role, name] of trio.entries())
    await page.getByLabel(`P${role + 1}`, { exact: true }).selectOption(name);
}

/** The addresses of everything that the share dialog offers, and what it says is left out. */
async function share(page: Page) {
  await page.getByRole("button", { name: "Share" }).click();
  const short = await page.getByLabel("Short link").inputValue();
  const full = await page.getByLabel("Full link").inputValue();
  const html = pathToFileURL(
    files.write("saved.html", await downloaded(page, "Save as HTML")),
  ).href;
  const said = await page.getByRole("dialog").innerText();
  await page.keyboard.press("Escape");
  return { short, full, html, said };
}

/** A page that has never had the files. */
async function asRecipient(sender: Page, link: string, look: (page: Page) => Promise<void>) {
  const page = await sender.context().newPage();
  await page.goto(link);
  await settle(page);
  await look(page);
  await page.close();
}

test("trios and windows are explored with the files gone, and shared", async ({ page }) => {
  const [bed, ...lists] = writeAll(write.plinkOf(data));
  const chosen = ["d", "<i>e</i>", "a"];
  const inWindows = [`--trio=${chosen}`, "--window=1000", "--step=500", "--derived=as-given"];
  const expected = {
    trios: exported(bed, "--trios-out"),
    asGiven: whyslowJson(["stats", bed, "--derived=as-given"]).trios as Trio[],
    windows: exported(bed, "--windows-out", ...inWindows),
    chosen: whyslowJson(["stats", bed, ...inWindows]).trios[0] as Trio,
  };
  await test.step("a missing companion is named, and can follow", async () => {
    await drop(page, bed);
    await settle(page, "choosing");
    await expect(page.locator("#question")).toContainText(/without data.bim.* and data.fam/);
    await drop(page, ...lists);
    await settle(page);
    for (const path of [bed, ...lists]) rmSync(path);
  });

  await test.step("another .bed and .bim do not borrow the .fam", async () => {
    const other = writeAll(write.plinkOf(data, "other"));
    await drop(page, ...other.filter((path) => !path.endsWith(".fam")));
    await expect(page.locator("#question")).toContainText("other.fam");
    await page.getByRole("button", { name: "Dismiss" }).click();
  });

  await test.step("the table sorts and filters, and exports as the command does", async () => {
    expect(sortedLines(await tableAs(page, "TSV with Dsuite's columns"))).toEqual(
      sortedLines(expected.trios),
    );
    await page.getByRole("button", { name: "Maximise Gene flow" }).click();
    await page.locator("#answer").getByRole("button", { name: "ABBA" }).click();
    const counts = await rowsOf(page).locator("[data-column=ABBA]").allTextContents();
    expect(counts.map(Number)).toEqual(counts.map(Number).toSorted((a, b) => b - a));
    await page.getByLabel("Filter trios").fill("<i> d");
    await expect(rowsOf(page)).toHaveCount(3);
    const [P1, P2, P3] = (await rowsOf(page).last().locator("th").innerText()).split(", ");
    await rowsOf(page).last().getByRole("button").press("Enter");
    await expect(page.getByRole("img", { name: `df of ((${P1}, ${P2}), ${P3})` })).toBeVisible();
  });

  await test.step("the download has the table's rows, with the chosen derived allele", async () => {
    await openTab(page, "Statistics");
    await page.getByRole("button", { name: "As given" }).click();
    await expect(page.locator("#statistics")).toContainText("Derived allele: as-given");
    const [names, ...rows] = cellsOf(await tableAs(page, "TSV with every statistic"));
    expect(rows.map((row) => row.slice(0, 3).join(", "))).toEqual(
      await rowsOf(page).locator("th").allTextContents(),
    );
    for (const row of rows) {
      const { D } = findTrio(expected.asGiven, row)!.statistics;
      expect(Number(row[names.indexOf("D")])).toBeCloseTo(D!, 10);
    }
  });

  await test.step("a word that is in no population's name stays out of the address", async () => {
    await page.getByLabel("Filter trios").fill("d NA12878");
    await expect(rowsOf(page)).toHaveCount(0);
    await expect(page).toHaveURL(/trio-filter=d\+%E2%88%85&/);
    await page.getByLabel("Filter trios").fill("");
  });

  await test.step("a cell of the heat map chooses its trio", async () => {
    const [best, , worse] = cellsOf(expected.trios)
      .slice(1)
      .toSorted((a, b) => Number(b[4]) - Number(a[4]));
    await pick(page, worse.slice(0, 3));
    await expectChosen(page, worse);
    await openTab(page, "Trios");
    const area = page.locator("#trios .nsewdrag");
    await expect(page.locator("#trios .ytick").first()).toHaveText("<i>e</i>");
    const { width, height } = (await area.boundingBox())!;
    const middleOf = (name: string) => (populations.indexOf(name) + 0.5) / 5;
    const position = { x: middleOf(best[1]) * width, y: middleOf(best[2]) * height };
    await area.click({ position, force: true });
    await expectChosen(page, best);
    expect((await axe(page).include("#trios").analyze()).violations).toEqual([]);
  });

  const windows = page.locator("#windows");
  const described =
    /d, <i>e<\/i>, a · \d+ windows of 1,000 bases, in steps of 500. Open circles: \d+/;
  await test.step("another trio and window give the command's windows", async () => {
    await pick(page, chosen);
    expect((await axe(page).include("#statistics").analyze()).violations).toEqual([]);
    await openTab(page, "Genome");
    await windows.getByRole("button", { name: "Window size" }).click();
    await windows.getByLabel("Width").fill("1,000");
    await windows.getByLabel("Step").fill("2");
    await windows.getByRole("button", { name: "Apply" }).click();
    await expect(windows.getByRole("alert")).toContainText("step must be at least 10");
    await windows.getByLabel("Step").fill("500");
    await windows.getByRole("button", { name: "Apply" }).click();
    await expect(windows).toContainText(described);
    const rows = cellsOf(await downloaded(page, "Download CSV"), ",");
    expect(rows.map((row) => row.slice(0, -1))).toEqual(cellsOf(expected.windows, ","));
    const plotted = expected.chosen.windows!.map(({ D_patterson: D }) => String(D ?? "NA"));
    expect(rows.map((row) => row.at(-1))).toEqual(["D_patterson", ...plotted]);
  });

  await test.step("dragging zooms", async () => {
    const chart = windows.getByRole("img", { name: "Patterson's D" });
    await expect(chart).toHaveAccessibleName(/on 2 contigs$/);
    await expect(windows.locator(".point").first()).toBeAttached();
    const area = windows.locator(".nsewdrag");
    const { width } = (await area.boundingBox())!;
    const at = (part: number) => ({ x: part * width, y: 20 });
    await area.dragTo(area, {
      sourcePosition: at(0.1),
      targetPosition: at(0.2),
      force: true,
      steps: 4,
    });
    await expect(chart).toHaveAccessibleName(/on 2$/);
    await expect(page).toHaveURL(/genome=0\.\d+_0\.\d+/);
    await windows.getByRole("button", { name: "Whole genome" }).click();
    await expect(chart).toHaveAccessibleName(/on 2 contigs$/);
  });

  expect((await axe(page).include("#answer, #windows").analyze()).violations).toEqual([]);

  await openTab(page, "Statistics");
  await expect(page).toHaveURL(/main=statistics/);
  const seenIn = (each: Page) =>
    Promise.all([
      each.locator("[data-panel=verdict]").innerText(),
      each.locator("#statistics table").filter({ hasNotText: "What was counted" }).allInnerTexts(),
      each.locator("#statistics :is(option:checked, [aria-pressed=true])").allInnerTexts(),
    ]);
  const seen = await seenIn(page);
  expect(seen[2]).toEqual([...chosen, "As given"]);
  const { short, full, html, said } = await share(page);

  await test.step("the address, the full link and the HTML file show the same", async () => {
    for (const link of [page.url(), full, html])
      await asRecipient(page, link, async (other) => {
        await expect(other.locator("#answer [aria-sort]")).toHaveText("ABBA");
        expect(await seenIn(other)).toEqual(seen);
        await expect(rowsOf(other)).toHaveCount(10);
        await openTab(other, "Genome");
        await expect(other.locator("#windows")).toContainText(described);
        await expect(other.locator("#windows .xtick").first()).toHaveText("#1");
        await expect(other.getByRole("note")).toHaveCount(0);

        await other
          .getByRole("button", { name: /^Show (?!d, <i>e<\/i>, a)/ })
          .first()
          .click();
        await expect(other.locator("#answer").getByRole("note")).toContainText(
          "is not held with the derived allele as given",
        );
      });
  });

  await test.step("so does the short link, and both sides are told what it lacks", async () => {
    const lack = "The windows of d, <i>e</i>, a are left out.";
    expect(said).toContain(lack);
    await asRecipient(page, short, async (other) => {
      await expect(other.getByRole("group", { name: "Not in this link" })).toContainText(lack);
      expect(await seenIn(other)).toEqual(seen);
    });
  });
});

test("the page asks for a square matrix's orientation, and for the outgroup", async ({ page }) => {
  const square = { ...data, sites: data.sites.slice(0, 24) };
  const [matrix, map] = writeAll({
    "square.csv": write.lines(write.transposed(write.matrixOf(square)), ","),
    "map.txt": write.haplotypeMapOf(square).replaceAll("Outgroup", "far"),
  });
  await drop(page, matrix, map);
  await page.getByRole("button", { name: "Columns: 24 sites of 24 haplotypes" }).click();
  await page.getByLabel("Outgroup", { exact: true }).selectOption("far");
  await page.getByRole("button", { name: "Test all 10 trios" }).click();
  await settle(page);
  const flags = ["--populations", map, "--outgroup=far", "--set=orientation=haplotypes-by-sites"];
  expect(sortedLines(await tableAs(page, "TSV with Dsuite's columns"))).toEqual(
    sortedLines(exported(matrix, "--trios-out", ...flags)),
  );

  await openTab(page, "Statistics");
  await page.getByRole("button", { name: "Read the file again for RNDmin" }).click();
  await expect(page.locator("#statistics")).toContainText("RNDmin needs whole, phased haplotypes");
  await expect(page.getByRole("table", { name: "Trios" })).toHaveCount(0);
});
