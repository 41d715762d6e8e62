import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { sample, scratch } from "../test/support/fixtures";
import { call, printedProfile } from "../test/support/programs";
import { drop, expect, savedReport, settle, test } from "./support/app";
import { storedReport } from "../test/support/stored";

const SAMPLE = [sample("simulated.vcf.bgz"), sample("simulated.populations.txt")];
const files = scratch(test.afterAll);

async function paste(page: Page, text: string) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

/** The files in hand, the verdict, and the search, which stands for the view. */
async function openWork(page: Page) {
  return [
    await page.getByRole("list", { name: "Open files" }).innerText(),
    await page.getByRole("heading", { level: 1 }).innerText(),
    await page.getByRole("searchbox").first().inputValue(),
  ];
}

test("Cancel ends every worker @timed", async ({ page }) => {
  await drop(page, ...SAMPLE);
  await expect(page.getByRole("banner")).toContainText("Timing the variants");
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator("main")).toHaveAttribute("data-state", "cancelled");
  await expect.poll(() => page.workers().length).toBe(0);
});

for (const [who, index] of [
  ["coordinating worker", 0],
  ["Worker", 1],
] as const) {
  test(`a crashed ${who} is reported, and the page still works @timed`, async ({ page }) => {
    await drop(page, ...SAMPLE);
    await expect(page.getByRole("banner")).toContainText("Timing the variants");
    await page.workers()[index].evaluate(() => void setTimeout(() => self.close()));
    await settle(page, "error");
    await expect(page.getByRole("alert")).toContainText(new RegExp(`${who}.* crashed`));
    await drop(page, storedReport("introgression"));
    await settle(page);
  });
}

test("a wrong drop stops no run and loses no Report @timed", async ({ page }) => {
  const junk = files.write(
    "picture.png",
    Buffer.from([137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13]),
  );
  await drop(page, ...SAMPLE);
  await expect(page.getByRole("banner")).toContainText("Timing the variants");
  await drop(page, junk);
  await expect(page.getByRole("alert")).toContainText("picture.png: this is a binary format");
  const share = page.getByRole("button", { name: "Share" });
  const place = await share.boundingBox();
  await settle(page);
  expect(await share.boundingBox()).toEqual(place);

  await page.getByRole("searchbox").first().fill("read");
  const before = await openWork(page);
  const cut = files.write("cut.vcf.gz", readFileSync(SAMPLE[0]).subarray(0, 100_000));
  for (const mistake of [
    () => drop(page, junk),
    () => drop(page, cut),
    () => paste(page, "hello world"),
  ]) {
    await mistake();
    await settle(page, "error");
    await expect.poll(() => openWork(page)).toEqual(before);
  }
  await page.getByRole("button", { name: "Hide this message" }).click();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await settle(page);
});

test("a profile outlasts refused files, a refused setting and a question", async ({ page }) => {
  const tables = [200, 900].map((calls) => printedProfile(call("/job/a.py:step", calls, 1000)));
  const good = files.write("runs.txt", tables.join("\n"));
  await drop(page, good);
  await settle(page);
  const run = page.getByLabel("Run", { exact: true });
  await run.selectOption("1");
  await settle(page);
  await page.getByRole("searchbox").first().fill("step");
  const before = await openWork(page);

  const damaged = files.write("damaged.json", '{"format": 1, "study": "profile"}');
  const table = files.write("times.csv", "cores,seconds\n1,10\n2,-5\n4,3\n");
  for (const refused of [[table], [good, damaged]]) {
    await drop(page, ...refused);
    await settle(page, "error");
    await expect.poll(() => openWork(page)).toEqual(before);
  }

  await drop(page, SAMPLE[0]);
  await settle(page, "choosing");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await expect.poll(() => openWork(page)).toEqual(before);

  await page.getByRole("button", { name: "Settings" }).click();
  const field = page.locator("input[name=table]");
  await expect(field).toHaveValue("1");
  await field.fill("3");
  await page.getByRole("button", { name: "Run again" }).click();
  await settle(page, "error");
  await page.getByRole("button", { name: "Change the values" }).click();
  await expect(field).toHaveValue("3");
  await page.keyboard.press("Escape");

  await run.selectOption("2");
  await settle(page);
  expect(await savedReport(page)).toMatchObject({
    input: { file: "runs.txt" },
    params: { table: 2 },
  });
});
