import { gzipSync } from "node:zlib";
import { sample, scratch } from "../test/support/fixtures";
import { binaryProfile, call, printedProfile, spansOf, traceOf } from "../test/support/programs";
import { downloaded, drop, expect, savedReport, settle, test } from "./support/app";

const folder = scratch(test.afterAll);

const PANDAS = "/env/lib/python3.12/site-packages/pandas/core";
const byRows = (rows: number) =>
  call(
    "/job/sales.py:revenue",
    1,
    1e4,
    call(`${PANDAS}/frame.py:iterrows`, rows, 3, call(`${PANDAS}/series.py:validate`, 20, 2)),
  );

test("a cProfile file gets its verdict, exact callers, and a link that restores them", async ({
  page,
}) => {
  await drop(page, sample("cluster_scores.prof"));
  await settle(page);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("distances likely repeats");
  await expect(page.locator("#flame")).toContainText("Widths and calls are estimated");
  await page.getByRole("tab", { name: "Functions" }).click();
  await page.locator("#functions").getByRole("button", { name: "distances" }).click();
  await expect(page).toHaveURL(/select=function/);
  await page.reload();
  const callers = page.locator("#selection").getByRole("table", { name: "Callers" });
  await expect(callers.locator("tbody td:nth-child(2)")).toHaveText(["180", "30", "30"]);
  await callers.getByRole("button", { name: /^within/ }).click();
  await expect(callers).toContainText("<genexpr>");
});

test("a library's insides are collapsed until they are asked for", async ({ page }) => {
  await drop(page, folder.write("sales.prof", binaryProfile(byRows(2e4))));
  await settle(page);
  const card = page.locator("#flame");
  async function expectDeepest(name: string) {
    await card.getByRole("application").focus();
    for (let step = 0; step < 4; step++) await page.keyboard.press("ArrowDown");
    await expect(page.locator("#selection strong")).toHaveText(name);
  }
  await expectDeepest("iterrows");
  await card.getByLabel("Collapse libraries").uncheck();
  await expectDeepest("validate");
  await page.getByRole("tab", { name: "Functions" }).click();
  await page.getByRole("button", { name: "Yours" }).click();
  await expect(page.locator("#functions tbody th")).toHaveText(["revenue sales.py:1"]);
});

test("of two pasted tables, either can be read", async ({ page }) => {
  await page.getByText("Paste a profile").click();
  await page
    .getByRole("textbox")
    .fill([2e4, 9e4].map((rows) => printedProfile(byRows(rows))).join("\n"));
  await page.locator("details:has(textarea)").getByRole("button").click();
  await settle(page);
  await expect(page.locator("[data-rule=tiny-calls]")).toContainText("90,000 items");
  await page.getByLabel("Run", { exact: true }).selectOption("1");
  await expect(page.locator("[data-rule=tiny-calls]")).toContainText("20,000 items");
});

test("a trace too large for its Report shows its GPU stream, and exports every span", async ({
  page,
}) => {
  const host = spansOf(call("step", 6000, 90, call("cudaLaunchKernel", 1, 10)));
  const kernels = spansOf(call("gemm", 6000, 25), 7).map((span) => ({
    ...span,
    pid: 0,
    cat: "kernel",
    args: { stream: 7 },
  }));
  await drop(page, folder.write("trace", gzipSync(traceOf([...host, ...kernels]))));
  await settle(page);
  await expect(page.getByRole("row", { name: /GPU 0 stream 7/ }).getByRole("cell")).toHaveText([
    "150 ms",
    "25%",
    "450 ms",
    "6,000",
    "0",
  ]);
  await page.locator("#timeline").getByRole("application").focus();
  await page.keyboard.press("ArrowDown");
  await expect(page.locator("#selection")).toContainText("gemm in GPU 0 stream 7total 25.0 µs");

  expect((await savedReport(page)).pruned.resolution).toBeGreaterThan(0);
  await page.getByRole("button", { name: "Export" }).click();
  const { profiles } = JSON.parse(await downloaded(page, "speedscope JSON"));
  expect(profiles.map(({ events }: { events: object[] }) => events.length)).toEqual([
    12_000, 24_000,
  ]);
  expect(await downloaded(page, "Folded stacks")).toBe(
    "step 540000\nstep;cudaLaunchKernel 60000\n",
  );

  await test.step("Back returns to every span", async () => {
    await drop(page, sample("cluster_scores.prof"));
    await expect(page.getByRole("heading", { level: 1 })).toContainText("distances");
    await settle(page);
    await page.goBack();
    await expect(page.locator("#timeline")).toBeVisible();
    await page.getByLabel("Search functions").fill("gemm");
    await expect(page.locator("#timeline [role=status]")).toHaveText("6,000 matches");
  });
});

test("names from a file stay text", async ({ page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await drop(page, folder.write("names.json", traceOf(spansOf(call(name, 1, 1e6)))));
  await settle(page);
  await expect(page.locator("#findings h3")).toContainText(name);
  await expect(page.locator("main img")).toHaveCount(0);
});

test("two profiles dropped together are compared", async ({ page }) => {
  const files = [9e4, 2e4].map((rows) => folder.write(`${rows}.prof`, binaryProfile(byRows(rows))));
  await drop(page, ...files);
  await settle(page);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("4.5× faster");
  await expect(page.getByRole("row", { name: /^iterrows/ })).toContainText("90,000 → 20,000");
});
