import { readFile } from "node:fs/promises";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { alteredSite } from "./altered-site";

const SHORT_SAMPLES = "globalThis.shortSampleSeconds = 0.004;";

/**
 * `page` starts on the empty page. Any error in it, or request to another origin, fails the test.
 * Its timings are cut short, unless the test's title ends in @timed.
 */
export const test = base.extend<
  { site: string; alterWorkers(prelude: string): void },
  { server: Awaited<ReturnType<typeof alteredSite>> }
>({
  server: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies.
    async ({}, provide) => {
      const server = await alteredSite();
      await provide(server);
      server.close();
    },
    { scope: "worker" },
  ],
  async site({ server }, provide, { tags }) {
    server.prelude = tags.includes("@timed") ? "" : SHORT_SAMPLES;
    await provide(server.address);
  },
  async alterWorkers({ server }, provide) {
    await provide((prelude) => (server.prelude += prelude));
  },
  async page({ page, site }, provide) {
    const problems: string[] = [];
    page.on("pageerror", (error) => problems.push(error.message));
    page.on("console", (message) => {
      if (/Content Security Policy/.test(message.text())) problems.push(message.text());
    });
    page.context().on("request", (request) => {
      const { protocol, origin } = new URL(request.url());
      const local =
        ["data:", "blob:", "file:"].includes(protocol) ||
        origin === new URL(page.url()).origin ||
        site.startsWith(origin);
      if (!local && !request.isNavigationRequest())
        problems.push(`A request went to ${request.url()}`);
    });
    await page.goto(site);
    await provide(page);
    expect(problems).toEqual([]);
  },
});

export { expect };

/** The legacy mode differs only for frames of other origins, and opens no second page for each scan. */
export const axe = (page: Page) => new AxeBuilder({ page }).setLegacyMode();

export async function drop(page: Page, ...files: string[]) {
  await page.locator("input[type=file]").setInputFiles(files);
}

/** Waits for the run to end, and checks how it did. */
export async function settle(page: Page, state = "done") {
  const main = page.locator("main");
  await expect(main).not.toHaveAttribute("data-state", /running|empty/, { timeout: 150_000 });
  const alerts = await page.getByRole("alert").allTextContents();
  expect(await main.getAttribute("data-state"), alerts.join()).toBe(state);
}

export async function downloaded(page: Page, button: string) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: button }).first().click(),
  ]);
  return readFile(await file.path(), "utf8");
}

export async function savedReport(page: Page) {
  return JSON.parse(await downloaded(page, "Save Report"));
}
