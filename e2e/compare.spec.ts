import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { scratch } from "../test/support/fixtures";
import { axe, downloaded, drop, expect, settle, test } from "./support/app";

const folder = scratch(test.afterAll);

/** Folded stacks with more functions than a short link's own list holds. */
function profile(name: string, solving: number, extra: string) {
  const small = Array.from({ length: 80 }, (_, at) => `main;step${at} ${100 + at}`);
  return folder.write(name, [`main;solve ${solving}`, extra, ...small].join("\n"));
}

async function expectSameScreen(page: Page) {
  await expect(page.getByRole("heading", { level: 1 })).toContainText(
    /^“old <b>” is likely .* slower than “new”$/,
  );
  await expect(page.locator("#selection")).toContainText(
    "step3 self timenew 103 samples old <b> 103 samples Change none",
  );
  await expect(page.getByRole("row", { name: /^solve/ })).toContainText("+30,000 samples");
}

test("a comparison keeps its labels and selection through a reload, its links and its HTML file", async ({
  page,
}) => {
  const files = [
    profile("secret-1.folded", 40_000, "main;retry 900"),
    profile("secret-2.folded", 10_000, "main;cache 7"),
  ];
  await drop(page, ...files);
  await settle(page);
  const share = page.getByRole("button", { name: "Share", exact: true });
  await share.click();
  await expect(page.getByRole("dialog")).toContainText("sees “secret-1.folded” as “A”");
  await page.keyboard.press("Escape");

  await page.getByLabel("Label of side 1").fill("old <b>");
  await page.getByLabel("Label of side 2").fill("new");
  await page.getByLabel("new as the baseline").check();
  await page.getByRole("application").press("ArrowDown");
  await expect(page.locator("#selection")).toContainText("main total of this stack");
  await page.getByRole("searchbox").fill("step3");
  await page.getByRole("button", { name: "step3", exact: true }).click();
  await page.getByRole("searchbox").fill("");
  await expectSameScreen(page);
  expect((await axe(page).analyze()).violations).toEqual([]);

  await expect(page).toHaveURL(/^(?!.*search=).*select=function/);
  await page.reload();
  await expectSameScreen(page);

  await share.click();
  const short = await page.getByLabel("Short link").inputValue();
  const full = await page.getByLabel("Full link").inputValue();
  const omissions = await page.locator("[data-omissions]").innerText();
  const html = await downloaded(page, "Save as HTML");
  expect(html).not.toContain("secret-");
  const saved = folder.write("comparison.html", html);

  for (const address of [pathToFileURL(saved).href, full, short]) {
    await page.goto("about:blank");
    await page.goto(address);
    await expectSameScreen(page);
  }
  await expect(page.getByRole("group", { name: "Not in this link" })).toContainText(
    omissions.split(". ")[0],
  );

  await page.getByRole("button", { name: "whyslow" }).click();
  await drop(page, saved);
  await expectSameScreen(page);
});
