/** What must hold for every study, tried on its stored link. */
import { readdirSync } from "node:fs";
import type { Page } from "@playwright/test";
import { storedLinks } from "../test/support/stored";
import { axe, expect, settle, test } from "./support/app";

const STUDIES = readdirSync("src/studies", { recursive: true, encoding: "utf8" }).flatMap(
  (path) => /^(\w+)[\\/]listing\.ts$/.exec(path)?.[1] ?? [],
);

async function seriousFindings(page: Page, rules?: string[]) {
  const scan = axe(page).exclude(".js-plotly-plot > *");
  const { violations } = await (rules ? scan.withRules(rules) : scan).analyze();
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

async function expectUsable(page: Page) {
  expect(await seriousFindings(page)).toEqual([]);

  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 360, height: 740 });
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  await expect.poll(overflow).toBeLessThanOrEqual(0);
  expect(await seriousFindings(page, ["color-contrast", "scrollable-region-focusable"])).toEqual(
    [],
  );
}

test("the empty page is accessible, light and dark, and fits a phone", async ({ page }) => {
  await expect(page.locator("button[data-study]").first()).toBeVisible();
  await expectUsable(page);
});

for (const study of STUDIES) {
  test(`a link to ${study} draws its charts, is accessible, and fits a phone`, async ({
    page,
    site,
  }) => {
    await page.goto(site + storedLinks(study).full);
    await settle(page);
    await expect(page.locator("#answer")).toBeVisible();
    await expect(page.locator("figure > [role=img]:empty")).toHaveCount(0);
    await expect(page.getByRole("alert")).toHaveCount(0);
    await expectUsable(page);
  });
}
