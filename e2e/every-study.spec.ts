/** What must hold for every study, tried on its stored link. */
import { readdirSync, readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { storedLinks, storedReport } from "../test/support/stored";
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

async function expectOneScreen(page: Page, { study, tree, scaling }) {
  const panels = [
    "findings",
    tree.frame.length > 0 && "flame",
    scaling.length > 1 && "scaling",
    study === "introgression" && "answer",
  ];
  for (const id of ["verdict", ...panels.filter(Boolean)]) {
    const panel = page.locator(`[data-panel=${id}]`);
    await expect(panel).toBeInViewport({ ratio: 0.99 });
    if (id !== "verdict") expect((await panel.boundingBox())!.height).toBeGreaterThanOrEqual(160);
  }
  const scrolls = () =>
    [document.documentElement, document.querySelector("main")].some(
      (each) => each.scrollHeight > each.clientHeight,
    );
  expect(await page.evaluate(scrolls)).toBe(false);
}

async function expectDrawn(page: Page) {
  await page.waitForFunction(() => !document.querySelector("figure > [role=img]:empty"));
  await expect(page.getByRole("alert")).toHaveCount(0);
}

async function expectUsableOnDarkPhone(page: Page) {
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
  expect(await seriousFindings(page)).toEqual([]);
  await expectUsableOnDarkPhone(page);
});

/** One page serves several studies, since loading it takes as long as checking one. */
for (const half of [0, 1]) {
  const studies = STUDIES.filter((_, index) => index % 2 === half);
  test(`links to ${studies.join(", ")} fit one screen and a phone, draw every tab, and are accessible`, async ({
    page,
    site,
    viewport,
  }) => {
    for (const study of studies) {
      await test.step(study, async () => {
        await page.emulateMedia({ colorScheme: "light" });
        await page.setViewportSize(viewport!);
        await page.goto(`${site}#`);
        await expect(page.locator("main")).toHaveAttribute("data-state", "empty");
        await page.goto(site + storedLinks(study).full);
        await settle(page);
        await expect(page.locator("#answer, [data-tab=answer]").first()).toBeVisible();
        await expectOneScreen(page, JSON.parse(readFileSync(storedReport(study), "utf8")));
        const tabs = await page
          .locator("[role=tab][aria-selected=false]")
          .evaluateAll((all) => all.map(({ dataset }) => dataset.tab));
        await expectDrawn(page);
        expect(await seriousFindings(page)).toEqual([]);
        for (const tab of tabs) {
          await page.locator(`[data-tab=${tab}]`).click();
          await expectDrawn(page);
        }
        await expectUsableOnDarkPhone(page);
      });
    }
  });
}
