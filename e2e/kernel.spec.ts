import type { Page } from "@playwright/test";
import { expect, savedReport, test } from "./support/app";

async function offer(page: Page, code: string) {
  const file = { name: "mine.js", mimeType: "text/javascript", buffer: Buffer.from(code) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(page.getByText("Nothing in it has run yet")).toBeVisible();
}

const run = (page: Page) => page.getByRole("button", { name: "Run this code" }).click();
const done = (page: Page) =>
  expect(page.locator("main")).toHaveAttribute("data-state", "done", { timeout: 150_000 });

test("the sample runs after a click, and its link holds no code and runs none", async ({
  page,
}) => {
  await page.getByRole("button", { name: "Which of my own versions" }).click();
  await expect(page.getByText("Nothing in it has run yet")).toBeVisible();
  await expect(page.locator("iframe")).toHaveCount(0);
  await run(page);
  await done(page);
  const report = await savedReport(page);
  expect(report.variants.map(({ id, agrees }) => [id, agrees])).toEqual([
    ["as-written", true],
    ["tuned", true],
    ["gpu", true],
  ]);
  expect(report.variants[2].counters).toMatchObject({
    dispatches: 1,
    bytesUp: 200_000,
    bytesDown: 200_000,
  });
  expect(report.frames.map(({ name }) => name)).toContain("powers");
  expect(report.scaling.length).toBeGreaterThan(0);
  expect(JSON.stringify(report)).not.toContain("Math.sin");

  await page.reload();
  await done(page);
  await page.getByRole("tab", { name: "Variants" }).click();
  await expect(page.locator("#variants")).toContainText("as-written");
  await expect(page.locator("iframe")).toHaveCount(0);
});

test("a module reaches neither the site nor its storage", async ({ page, site }) => {
  const requests: string[] = [];
  page.context().on("response", (response) => requests.push(response.url()));
  await offer(
    page,
    `const tries = {
       fetch: () => fetch("${site}icon.svg?from-module", { mode: "no-cors" }),
       script: () => importScripts("${site}icon.svg?from-module"),
       database: () => indexedDB.open("any"),
       cache: () => caches.open("any"),
       files: () => navigator.storage.getDirectory(),
     };
     const refused = [];
     for (const [name, attempt] of Object.entries(tries)) {
       try { await attempt(); } catch { refused.push(name); }
     }
     export const variants = { report() { throw new Error(origin + " refused " + refused); } };`,
  );
  // The refusals that this test expects would otherwise fail it.
  page.removeAllListeners("console");
  await run(page);
  await expect(page.getByRole("alert")).toContainText(
    "null refused fetch,script,database,cache,files",
  );
  await expect(page.getByRole("alert")).toContainText("mine.js, line 12");
  expect(requests.filter((url) => url.includes("from-module"))).toEqual([]);
});

test("Cancel stops an endless loop", async ({ page }) => {
  await offer(page, "export const variants = { stuck() { for (;;); } };");
  const started = page.waitForEvent("worker", (worker) => worker.url().startsWith("data:"));
  await run(page);
  const worker = await started;
  await expect(page.getByText("Checking the variants")).toBeVisible();
  const closed = new Promise((resolve) => worker.on("close", resolve));
  await page.locator("#question").getByRole("button", { name: "Cancel" }).click();
  await closed;
  await expect(page.locator("iframe")).toHaveCount(0);
  await expect(page.getByRole("button", { name: "Run this code" })).toBeVisible();
});

test("an error in the WGSL names its line", async ({ page }) => {
  const wgsl = "@compute @workgroup_size(1)\nfn main() { nonsense; }";
  await offer(
    page,
    `export const variants = { cpu: () => 1, gpu: { wgsl: ${JSON.stringify(wgsl)}, run: () => 1 } };`,
  );
  await run(page);
  await expect(page.getByRole("alert")).toContainText("The WGSL of gpu has an error on line 2");
});
