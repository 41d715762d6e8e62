import type { Page } from "@playwright/test";
import { scratch } from "../test/support/fixtures";
import { npy } from "../test/support/npy";
import { downloaded, drop, expect, savedReport, settle, test } from "./support/app";

const files = scratch(test.afterAll);

/** Neither side is a whole number of the GPU's tiles. */
function matrixFile(
  name: string,
  rows: number,
  columns: number,
  at: (i: number, j: number) => number,
) {
  const values = Float32Array.from({ length: rows * columns }, (_, index) =>
    at(Math.floor(index / columns), index % columns),
  );
  return files.write(name, npy(values, [rows, columns], "<f4"));
}

const panel = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

test("two matrices are multiplied by every variant, and a link redraws the roofline", async ({
  page,
}) => {
  const a = matrixFile("a.npy", 70, 37, (i, j) => i - j);
  await drop(
    page,
    a,
    matrixFile("b.npy", 37, 131, (i, j) => (i === j % 37 ? 2 : 0)),
  );
  await settle(page);
  const { variants, answer } = await savedReport(page);
  expect(answer.corner[3]).toEqual([6, 4, 2, 0, -2]);
  expect(variants.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["as-written", "compiled", "tuned", "gpu"]),
  );
  expect(variants.filter(({ agrees }) => !agrees)).toEqual([]);

  await page.reload();
  await settle(page);
  await page.getByRole("tab", { name: "Roofline" }).click();
  await expect(panel(page, "Roofline").locator(".scatterlayer .point")).toHaveCount(
    variants.length,
  );
  await expect(panel(page, "The product")).toContainText("70 × 131");
});

test("a gap in a matrix is named", async ({ page }) => {
  await drop(
    page,
    matrixFile("gap.npy", 4, 4, (i, j) => (i === 2 && j === 1 ? NaN : 1.5)),
  );
  await settle(page, "error");
  await expect(page.getByRole("alert")).toContainText("gap.npy, element [2, 1]");
});

test("the SVD's sample draws and saves its singular values", async ({ page }) => {
  await page.locator("[data-study=svd]").click();
  await settle(page);
  await expect(panel(page, "Singular values").locator(".scatterlayer .point")).toHaveCount(300);
  const values = (await downloaded(page, "Download TSV")).trim().split("\n").slice(1).map(Number);
  // The squares add up to those of the 300 × 300 standard normal elements.
  expect(values.reduce((sum, value) => sum + value ** 2, 0) / 300 ** 2).toBeCloseTo(1, 1);
});
