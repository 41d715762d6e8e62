import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/find-browser.mjs";

export default defineConfig({
  testDir: "e2e",
  timeout: 180_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  workers: 2,
  fullyParallel: true,
  reporter: "list",
  use: { launchOptions: launchOptions(), viewport: { width: 1440, height: 900 } },
});
