import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import { launchOptions } from "../../scripts/find-browser.mjs";
import { WHYSLOW } from "./measure.mjs";

/** Serves the built app, and gives `work` a function that opens it in a fresh tab. */
export async function withApp(work) {
  const server = spawn(WHYSLOW[0], [WHYSLOW[1], "--port", "0"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [address] = /http\S+/.exec(String(await once(server.stdout, "data")));
  const browser = await chromium.launch(launchOptions());
  try {
    return await work(async (options = {}) => {
      const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
      await page.goto(address, { waitUntil: "networkidle" });
      return page;
    });
  } finally {
    await browser.close();
    server.kill();
  }
}

export async function dropAndWait(page, files, selector = "main[data-state=done]") {
  const start = performance.now();
  await page.setInputFiles("input[type=file]", files);
  await page.waitForSelector(selector, { timeout: 600_000 });
  return (performance.now() - start) / 1000;
}

export async function savedReport(page) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Save Report").click(),
  ]);
  return JSON.parse(readFileSync(await download.path(), "utf8"));
}

/** Returns a function that lists the main thread's tasks of over 50 ms since this call. */
export async function watchLongTasks(page) {
  await page.evaluate(() => {
    globalThis.longTasks = [];
    new PerformanceObserver((list) => {
      const state = document.querySelector("main").dataset.state;
      for (const { duration } of list.getEntries()) globalThis.longTasks.push({ duration, state });
    }).observe({ type: "longtask" });
  });
  return () => page.evaluate(() => globalThis.longTasks);
}
