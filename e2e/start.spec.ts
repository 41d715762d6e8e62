/** The ways to a Report other than a plain drop: settings first, a recent one, a comparison. */
import { readFile } from "node:fs/promises";
import { scratch } from "../test/support/fixtures";
import { call, printedProfile } from "../test/support/programs";
import { storedReport } from "../test/support/stored";
import { axe, drop, expect, savedReport, settle, test } from "./support/app";

const REPORT = storedReport("introgression");
const files = scratch(test.afterAll);
const profileOf = (calls: number) => printedProfile(call("/job/a.py:step", calls, 1000));

test("the empty page fits the window, and keeps its lists a click away", async ({ page }) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  await expect(page.locator("[data-study] > svg:not(:empty)")).toHaveCount(5);
  await expect(page.locator("[data-study]").last()).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("whyslow record --open -- python analysis.py")).toBeVisible();
  for (const [list, entry] of [
    ["All formats", "EIGENSTRAT"],
    ["Other ways to record", "py-spy record"],
  ]) {
    await expect(page.getByText(entry)).toBeHidden();
    await page.getByRole("button", { name: list }).click();
    await expect(page.getByText(entry)).toBeVisible();
    await page.keyboard.press("Escape");
  }
});

test("settings come before the files, and again after a reload", async ({ page }) => {
  const twoRuns = files.write("runs.txt", [200, 900].map(profileOf).join("\n"));
  async function runWithFile(button: string) {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      page.getByRole("button", { name: button, exact: true }).click(),
    ]);
    await chooser.setFiles(twoRuns);
    await expect(page.getByRole("banner")).toContainText("Read in");
    const { params, label, input } = await savedReport(page);
    expect([params.table, label, input.file]).toEqual([1, "mine", "runs.txt"]);
  }

  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByLabel("Study", { exact: true }).selectOption("profile");
  await page.getByRole("button", { name: "My files" }).click();
  const table = page.locator("input[name=table]");
  await table.fill("first");
  await page.locator("input[name=label]").fill("mine");
  await page.keyboard.press("Enter");
  await expect(table).toBeFocused();
  await expect(table).toHaveAccessibleDescription('“Table” must be a whole number, not "first".');
  expect((await axe(page).include("dialog").analyze()).violations).toEqual([]);
  await table.fill("1");
  await runWithFile("Run");

  await page.reload();
  await settle(page);
  await page.getByRole("button", { name: "Settings" }).click();
  await expect(table).toHaveValue("1");
  await runWithFile("Run again");
});

test("the open Report is compared with another file, or with a recent one", async ({ page }) => {
  const [slow, quick] = [900, 200].map((calls) => files.write(`${calls}.txt`, profileOf(calls)));
  const compare = page.getByRole("banner").getByRole("button", { name: "Compare" });
  await drop(page, slow);
  await compare.click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Another file" }).click(),
  ]);
  await chooser.setFiles(quick);
  await expect(page.getByRole("heading", { level: 1 })).toContainText("4.5× faster");

  await page.goBack();
  await expect(page.getByRole("list", { name: "Open files" })).toContainText("900.txt");
  await compare.click();
  await page.getByRole("dialog").getByRole("button", { name: "200.txt" }).click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText("4.5× faster");
});

test("recent Reports outlast a reload, and can be reopened, compared, deleted and put back", async ({
  page,
  site,
}) => {
  const original = JSON.parse(await readFile(REPORT, "utf8"));
  for (const path of [
    REPORT,
    files.write(
      "later.json",
      JSON.stringify({ ...original, created: "2030-01-01T00:00:00.000Z", label: "later" }),
    ),
  ]) {
    await drop(page, path);
    await settle(page);
    await page.getByRole("button", { name: "whyslow" }).click();
  }
  const recents = page.getByRole("region", { name: "Recent Reports" });
  await expect(recents.getByRole("listitem")).toHaveCount(2);
  await page.goto(site);
  await recents
    .getByRole("button", { name: /37 times/ })
    .last()
    .click();
  expect(await savedReport(page)).toEqual(original);

  for (const action of ["Compare", "Delete"]) {
    await page.goto(site);
    await expect(recents.getByRole("checkbox")).toHaveCount(2);
    for (const box of await recents.getByRole("checkbox").all()) await box.check();
    await recents.getByRole("button", { name: action }).click();
    await expect(recents.getByRole("listitem")).toHaveCount(0);
    if (action !== "Compare") continue;
    await settle(page);
    await page.reload();
    await expect(page.getByRole("region", { name: "Verdict" })).toContainText("Comparison");
  }
  await recents.getByRole("button", { name: "Undo" }).click();
  await expect(recents.getByRole("listitem")).toHaveCount(2);
  await page.reload();
  await recents
    .getByRole("button", { name: /37 times/ })
    .last()
    .click();
  expect(await savedReport(page)).toEqual(original);
});

test("recent Reports that the first release stored still open, and name their files", async ({
  page,
  site,
}) => {
  const json = await readFile(REPORT, "utf8");
  const original = JSON.parse(json);
  // A page of the same origin that runs no script, so that the store is made as that release made it.
  await page.goto(`${site}icon.svg`);
  await page.evaluate(
    async ({ key, json }) => {
      const outcome = (request) => new Promise((resolve) => (request.onsuccess = resolve));
      await outcome(indexedDB.deleteDatabase("whyslow"));
      const opening = indexedDB.open("whyslow");
      opening.onupgradeneeded = () =>
        opening.result.createObjectStore("reports", { keyPath: "key" });
      await outcome(opening);
      const recent = { key, study: "introgression", headline: "Then", json: new Blob([json]) };
      const transaction = opening.result.transaction("reports", "readwrite");
      transaction.objectStore("reports").add(recent);
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    },
    { key: `${original.created} introgression`, json },
  );
  await page.goto(site);
  await page
    .getByRole("button", { name: /^simulated.vcf.bgz, simulated.populations.txt Then/ })
    .click();
  expect(await savedReport(page)).toEqual(original);
});
