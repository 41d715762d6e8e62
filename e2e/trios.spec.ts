import { readFileSync, rmSync } from "node:fs";
import type { Page } from "@playwright/test";
import { whyslow } from "../test/support/command";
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

test("trios and windows are explored with the files gone, and shared", async ({ page }) => {
  const [bed, ...lists] = writeAll(write.plinkOf(data));
  const expected = {
    trios: exported(bed, "--trios-out"),
    windows: exported(bed, "--windows-out", "--trio=d,<i>e</i>,a", "--window=1000", "--step=500"),
  };
  await test.step("a missing companion is named, and can follow", async () => {
    await drop(page, bed);
    await settle(page, "choosing");
    await expect(page.locator("#question")).toContainText(/without data.bim.* and data.fam/);
    await drop(page, ...lists);
    await settle(page);
    for (const path of [bed, ...lists]) rmSync(path);
  });

  await test.step("the table sorts and filters, and exports as the command does", async () => {
    expect(await downloaded(page, "TSV with Dsuite's columns")).toBe(expected.trios);
    await page.locator("#trios").getByRole("button", { name: "ABBA" }).click();
    const counts = await rowsOf(page).locator("[data-column=ABBA]").allTextContents();
    expect(counts.map(Number)).toEqual(counts.map(Number).toSorted((a, b) => b - a));
    await page.getByLabel("Filter trios").fill("<i> d");
    await expect(rowsOf(page)).toHaveCount(3);
    const [P1, P2, P3] = await rowsOf(page).last().locator("th, td").allTextContents();
    await rowsOf(page).last().getByRole("button").press("Enter");
    await expect(page.locator("#answer")).toContainText(`(((${P1}, ${P2}), ${P3}), Outgroup)`);
  });

  await test.step("a cell of the heat map chooses its trio", async () => {
    await page.getByLabel("Filter trios").fill("");
    const area = page.locator("#trios .nsewdrag");
    await expect(page.locator("#trios .ytick").first()).toHaveText("<i>e</i>");
    const { width, height } = (await area.boundingBox())!;
    const rows = expected.trios
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split("\t"));
    const [[P1, P2, P3]] = rows.toSorted((a, b) => Number(b[4]) - Number(a[4]));
    const middleOf = (name: string) => (populations.indexOf(name) + 0.5) / 5;
    const position = { x: middleOf(P2) * width, y: middleOf(P3) * height };
    await expect(page.locator("#answer")).not.toContainText(`(((${P1}, ${P2}), ${P3})`);
    await area.click({ position, force: true });
    await expect(page.locator("#answer")).toContainText(`(((${P1}, ${P2}), ${P3})`);
  });

  const windows = page.locator("#windows");
  await test.step("another trio and window give the command's windows", async () => {
    for (const [role, name] of Object.entries({ P1: "d", P2: "<i>e</i>", P3: "a" }))
      await page.locator("#answer").getByLabel(role, { exact: true }).selectOption(name);
    await windows.getByLabel("Width").fill("1,000");
    await windows.getByLabel("Step").fill("2");
    await windows.getByRole("button", { name: "Apply" }).click();
    await expect(windows.getByRole("alert")).toContainText("step must be at least 10");
    await windows.getByLabel("Step").fill("500");
    await windows.getByRole("button", { name: "Apply" }).click();
    await expect(windows).toContainText(/1,000 bases, in steps of 500. Open circles are the \d+/);
    expect(await downloaded(page, "CSV with genomics_general")).toBe(expected.windows);
  });

  await test.step("dragging zooms", async () => {
    await expect(windows.locator("figcaption span").last()).toHaveText(/on 2 contigs$/);
    await expect(windows.locator(".point").first()).toBeAttached();
    const area = windows.locator(".nsewdrag").first();
    const { width } = (await area.boundingBox())!;
    const at = (share: number) => ({ x: share * width, y: 20 });
    await area.dragTo(area, {
      sourcePosition: at(0.1),
      targetPosition: at(0.2),
      force: true,
      steps: 4,
    });
    await expect(windows.locator("figcaption span").last()).toHaveText(/on 2$/);
    await expect(page).toHaveURL(/genome=0\.\d+_0\.\d+/);
    await windows.getByRole("button", { name: "Whole genome" }).click();
    await expect(windows.locator("figcaption span").last()).toHaveText(/on 2 contigs$/);
  });

  const { violations } = await axe(page).include("#trios, #answer, #windows").analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);

  await test.step("the link has the table, the map and the strongest trio's windows", async () => {
    await page.reload();
    await settle(page);
    await expect(page.locator("#trios [aria-sort]")).toHaveText("ABBA");
    await expect(rowsOf(page)).toHaveCount(10);
    await expect(page.locator("#trios .js-plotly-plot, #windows .js-plotly-plot")).toHaveCount(4);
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
  expect(await downloaded(page, "TSV with Dsuite's columns")).toBe(
    exported(matrix, "--trios-out", ...flags),
  );

  await page.getByRole("button", { name: "Read the file again for RNDmin" }).click();
  await expect(page.locator("#answer")).toContainText("RNDmin needs whole, phased haplotypes");
  await expect(page.locator("#trios")).toHaveCount(0);
});
