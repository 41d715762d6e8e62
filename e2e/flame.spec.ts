import { drop, expect, settle, test } from "./support/app";
import { storedReport } from "../test/support/stored";

test.beforeEach(async ({ page }) => {
  await drop(page, storedReport("introgression"));
  await settle(page);
});

test("the keyboard walks the frames, fits one and resets", async ({ page }) => {
  const card = page.locator("#flame");
  await card.getByRole("searchbox").fill("As written");
  await card.getByRole("searchbox").press("Enter");
  await card.getByRole("application").focus();
  await page.keyboard.press("ArrowDown");
  await expect(card.locator("[aria-live] strong")).toHaveText(/^(D\+|compare pairs site by site)$/);
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/zoom=/);
  await page.keyboard.press("0");
  await expect(page).not.toHaveURL(/zoom=/);
});

test("the mouse zooms, pans and picks", async ({ page }) => {
  const canvas = page.locator("#flame").getByRole("application");
  await canvas.click({ position: { x: 20, y: 30 } });
  await expect(page.locator("#flame [aria-live]")).toContainText(/total .* · self .* calls/);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect(page).toHaveURL(/zoom=0\.00/);
  await canvas.dragTo(canvas, {
    sourcePosition: { x: 700, y: 30 },
    targetPosition: { x: 100, y: 30 },
  });
  await expect(page).toHaveURL(/zoom=0\.3/);
});

test("the table sorts, and counts the calls", async ({ page }) => {
  await page.getByRole("button", { name: "Table", exact: true }).click();
  await page.getByRole("button", { name: "Calls", exact: true }).click();
  const rows = page.getByRole("table", { name: "Functions" }).locator("tbody tr");
  const calls = (await rows.locator("td:nth-child(2)").allTextContents()).map((text) =>
    Number(text.replaceAll(",", "")),
  );
  expect(calls).toEqual(calls.toSorted((a, b) => b - a));
  await expect(rows.first()).toContainText("allele_frequency");
});

test("a finding lights up its evidence", async ({ page }) => {
  await page.getByRole("button", { name: /37 times/ }).click();
  await expect(page.locator("#flame")).toHaveAttribute("data-lit", "true");
  await expect(page.locator("#flame").getByRole("searchbox")).toHaveValue("allele_frequency");
  await expect(page.getByRole("button", { name: "Reset zoom" })).toBeVisible();
});
