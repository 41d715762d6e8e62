import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { pathToFileURL } from "node:url";
import { whyslow } from "../test/support/command";
import { scratch } from "../test/support/fixtures";
import { downloaded, drop, expect, settle, test } from "./support/app";
import { SITE } from "./support/altered-site";
import { storedReport } from "../test/support/stored";

const REPORT = storedReport("introgression");
const files = scratch(test.afterAll);
const heading = { level: 1, name: /37 times/ };

test("a link restores the Report and the view, on a plain server under a sub-path", async ({
  page,
}) => {
  const server = createServer(async ({ url = "" }, response) => {
    const path = url.replace(/^\/some\/place/, "").replace(/\/$/, "/index.html");
    const body = url.startsWith("/some/place/") && (await readFile(SITE + path).catch(() => null));
    const type = { js: "text/javascript", css: "text/css", html: "text/html" }[
      path.split(".").pop() ?? ""
    ];
    response
      .writeHead(body ? 200 : 404, { "Content-Type": type ?? "application/octet-stream" })
      .end(body || "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  try {
    await drop(page, REPORT);
    await page.getByRole("tab", { name: "Functions" }).click();
    await page.getByLabel("Search functions").fill("inflate & more");
    await expect(page).toHaveURL(/search=/);

    await page.goto(
      `http://127.0.0.1:${(server.address() as AddressInfo).port}/some/place/${new URL(page.url()).hash}`,
    );
    await settle(page);
    await expect(page.getByLabel("Search functions")).toHaveValue("inflate & more");
    await expect(page.getByRole("tab", { name: "Functions" })).toHaveAttribute(
      "aria-selected",
      "true",
    );
    await expect(page.locator("#scaling .js-plotly-plot")).toHaveCount(1);

    await page.getByRole("button", { name: "whyslow" }).click();
    // It needs a sample, workers and WebAssembly, each fetched under the sub-path.
    await page.getByRole("button", { name: "Set up: Introgression statistics" }).click();
    await page.locator("input[name=samples]").fill("3");
    await page.getByRole("button", { name: "Run", exact: true }).click();
    await expect(page.locator("main")).toHaveAttribute("data-state", "running");
    await settle(page);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});

test("the share dialog gives a short link, and shows what it holds", async ({ page }) => {
  await drop(page, REPORT);
  await page.getByRole("button", { name: "Share", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("works only for people who run whyslow");
  expect(await page.getByLabel("What the link holds").inputValue()).not.toContain("simulated.vcf");
  const link = await page.getByLabel("Short link").inputValue();
  expect(link.length).toBeLessThan(4000);
  await page.getByPlaceholder("https://…").fill("https://example.org/whyslow/");
  await expect(page.getByLabel("Short link")).toHaveValue(
    /^https:\/\/example.org\/whyslow\/#report=/,
  );

  await page.goto("about:blank");
  await page.goto(link);
  await expect(page.getByRole("heading", heading)).toBeVisible();
  await expect(page.locator("[data-rule=repeated-work]")).toContainText("def five_statistics");
});

test("a cut, damaged or too new link says so", async ({ page, site }) => {
  const link = whyslow(["link", REPORT, "--base", site]).stdout.trim();
  const broken = [
    [link.slice(0, 2000), /cut short/],
    [`${link.slice(0, 500)}AAAA${link.slice(504)}`, /damaged/],
    [link.replace("report=1.", "report=2."), /newer whyslow/],
  ] as const;
  for (const [address, message] of broken) {
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(page.locator("main")).toHaveAttribute("data-state", "error");
  }
});

test("a link from another copy of the app can be pasted, and Back and Forward work", async ({
  page,
}) => {
  await page.getByText("Paste a profile").click();
  await page
    .getByLabel("Text to open")
    .fill(
      `See ${whyslow(["link", REPORT, "--short", "--base", "https://example.org/"]).stdout}, thanks.`,
    );
  await page.getByRole("button", { name: "Open the text" }).click();
  await expect(page.getByRole("heading", heading)).toBeVisible();
  await page.goBack();
  await expect(page.locator("main")).toHaveAttribute("data-state", "empty");
  await page.goForward();
  await expect(page.getByRole("heading", heading)).toBeVisible();
});

test("an old short link keeps a finding that today's rules do not give, and says what it lacks", async ({
  page,
  site,
}) => {
  const report = JSON.parse(await readFile(REPORT, "utf8"));
  const [first, ...others] = report.findings;
  const old = { ...first, title: "As an earlier rule put it", evidence: "", fix: "" };
  const saved = files.write("old.json", JSON.stringify({ ...report, findings: [old, ...others] }));
  await page.goto(whyslow(["link", saved, "--short", "--base", site]).stdout.trim());
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(old.title);
  await expect(page.locator(`[data-rule=${old.rule}]`)).toContainText("link did not carry");
  await expect(page.getByText("link did not carry")).toHaveCount(1);
});

test("a Report saved as HTML opens offline with its charts, and a label stays text", async ({
  page,
}) => {
  const label = "</script><img src=x onerror=alert(1)><!--";
  await drop(
    page,
    files.write(
      "labelled.json",
      JSON.stringify({ ...JSON.parse(await readFile(REPORT, "utf8")), label }),
    ),
  );
  await page.getByRole("button", { name: "Share", exact: true }).click();
  const saved = files.write("report.html", await downloaded(page, "Save as HTML"));
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(saved).href);
  await expect(page.getByRole("region", { name: "Verdict" })).toContainText(label);
  await expect(page.locator("#scaling .js-plotly-plot")).toHaveCount(1);
  expect(await downloaded(page, "Download “Speed-up” as SVG")).toMatch(/^<svg/);
});
