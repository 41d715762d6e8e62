import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { hdf5File, subjects } from "../scripts/samples/hdf5.mjs";
import { whyslow } from "../test/support/command";
import { hasShared, scratch, shared } from "../test/support/fixtures";
import { axe, downloaded, drop, expect, savedReport, settle, test } from "./support/app";

const files = scratch(test.afterAll);

const tab = (page: Page, name: string) => page.getByRole("tab", { name }).click();
const litRead = (page: Page) => page.locator("#chunks tr[data-lit=true]");

/** The tree shares its place with the scaling chart, where there is one. */
async function treeOf(page: Page) {
  if ((await page.locator("#tree").count()) === 0) await tab(page, "Tree");
  return page.getByRole("group", { name: "The file's tree" });
}

test("the sample shows the cliff beside a file without it, also from its link @timed", async ({
  page,
}) => {
  await page.locator("button[data-study=hdf5]").click();
  await settle(page);
  const { variants, answer } = await savedReport(page);
  expect(variants).toMatchObject([
    { label: "One heap of names" },
    { label: "New group format", agrees: true },
  ]);
  expect(answer.workloads[0].bytesRead / answer.workloads[0].calls).toBeGreaterThan(46e6);

  await page.reload();
  await settle(page);
  await expect(
    page.getByText("Every look-up in the root group reads 46.1 MB").first(),
  ).toBeVisible();
  await tab(page, "File map");
  await expect(page.getByRole("img", { name: "Heaps of names, by offset" })).toBeVisible();
  await tab(page, "Other storage");
  const onS3 = page.locator("#storage tbody tr").first().getByRole("cell").last();
  await page.getByLabel("S3, ms a read").fill("60000");
  await expect(onS3).toHaveText(/^≈ [\d.]+ min$/);
  const predicted = await onS3.innerText();
  await expect(page).toHaveURL(/storage=S3_60000_100/);
  await page.reload();
  await expect(onS3).toHaveText(predicted);
  expect((await axe(page).analyze()).violations).toEqual([]);
});

test("a selection is typed and judged, and its path can be kept out of a link", async ({
  page,
}) => {
  const name = "<img src=x>patient";
  const bytes = await hdf5File((file) => {
    const data = Float32Array.from({ length: 200 * 40 * 50 }, (_, at) => at % 7);
    const layout = { shape: [200, 40, 50], chunks: [1, 40, 50], compression: "gzip" };
    file.create_dataset({ name, data, ...layout });
    file.create_group("notes").create_dataset({ name: "gain", data: 1 });
  });
  await drop(page, files.write("movie.nwb", bytes));
  await settle(page);
  await expect(page.getByText(`/${name} is built to be read as [i, :, :]`).first()).toBeVisible();

  await (await treeOf(page)).getByRole("button", { name: "notes" }).click();
  await (await treeOf(page)).getByRole("button", { name }).click();
  const field = page.getByLabel("What does your code read?");
  await expect(field).toHaveValue(`/${name}[i, :, :]`);
  await expect(page.getByRole("button", { name: "Measure [:, j, k]" })).toBeVisible();
  await field.fill("[:, 40]");
  await field.press("Enter");
  await expect(field).toHaveAccessibleDescription(/selects nothing of axis 1/);
  await field.fill("[:, y, x]");
  await field.press("Enter");
  await expect(page.getByText("goes through 2,000× the data that it wants").first()).toBeVisible();
  await settle(page);
  await expect(
    page.getByRole("img", { name: "The selection on the grid of chunks" }),
  ).toBeVisible();
  await expect((await treeOf(page)).getByRole("button", { name: "gain" })).toBeVisible();

  // The first release named the dataset and the way of reading by their rows.
  const old = await page.context().newPage();
  await old.goto(page.url().replace(/#.*?report=/, "#dataset=0&read=1&report="));
  await expect(litRead(old)).toContainText("[i, :, :]");
  await old.close();

  const opened = (link: string) => whyslow(["show", link, "--json"]).stdout;
  await page.getByRole("button", { name: "Share" }).click();
  const link = page
    .getByRole("dialog")
    .getByRole("textbox")
    .and(page.locator("[readonly]"))
    .first();
  const named = await link.inputValue();
  expect(opened(named)).toContain(name);
  await page.getByLabel("Hide the paths of groups and datasets").check();
  await expect(link).not.toHaveValue(named);
  const hidden = opened(await link.inputValue());
  expect(hidden).toContain("chunk-access-mismatch");
  expect(hidden).not.toContain("patient");
});

test("any dataset of the tree shows its chunks, also from a link, and the index is the command's", async ({
  page,
}) => {
  const path = files.write("subjects.h5", await subjects(1500));
  await drop(page, path);
  await settle(page);
  const tree = await treeOf(page);
  await expect(tree.locator("[data-lit=true]")).toContainText("eeg");
  await tree.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await tree.getByRole("button", { name: "sub-0001498" }).click();
  const eeg = tree.getByRole("listitem").last();
  await expect(eeg).toContainText(/^eeg19×\d · <f4/);
  await eeg.getByRole("button").click();
  await expect(page.getByLabel("Dataset", { exact: true })).toHaveValue("/sub-0001498/eeg");
  await page.locator("#chunks").getByRole("button", { name: "[:, j]" }).click();
  // One column of 19 float32 values.
  await expect(litRead(page)).toContainText("76 bytes");
  const figures = await litRead(page).innerText();

  await expect(page).toHaveURL(/read=/);
  const links = [page.url()];
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByLabel("Hide the paths of groups and datasets").check();
  await expect(page.getByRole("dialog")).toContainText("has its figures, but not its path");
  links.push(await page.getByRole("textbox", { name: "Short link" }).inputValue());
  await page.keyboard.press("Escape");
  for (const link of links) {
    const recipient = await page.context().newPage();
    await recipient.goto(link);
    await expect(litRead(recipient)).toHaveText(figures, { useInnerText: true });
    await expect(recipient.getByText("has its figures, but not its path")).toBeVisible();
    expect(await recipient.content()).not.toContain("sub-0001498");
    await recipient.close();
  }

  await tab(page, "Contents");
  const listed = page
    .getByRole("group", { name: "Largest and suspect" })
    .getByRole("button")
    .last();
  await listed.click();
  await expect(page.getByLabel("Dataset", { exact: true })).toHaveValue(await listed.innerText());
  await expect(tree.locator("[data-lit=true]")).toBeVisible();
  await expect(tree).toContainText((await listed.innerText()).split("/")[1]);

  expect(await downloaded(page, "Download index as CSV")).toBe(whyslow(["index", path]).stdout);
  expect(JSON.parse(await downloaded(page, "Download index as JSON"))).toHaveLength(1500);

  await drop(page, files.write("cut.h5", readFileSync(path).subarray(0, 50_000)));
  await expect(page.getByRole("alert")).toContainText("cut.h5, byte 50,000: the file is truncated");
});

test("a file of genotypes is offered to both studies", async ({ page }) => {
  const bytes = await hdf5File((file) => {
    file.create_dataset({ name: "samples", data: ["a", "b", "c", "d"] });
    const data = Int8Array.from({ length: 80 }, (_, at) => at % 2);
    file.create_group("calldata").create_dataset({ name: "GT", data, shape: [10, 4, 2] });
  });
  await drop(page, files.write("calls.h5", bytes));
  const choice = page.getByLabel("Study it as");
  await expect(choice.locator("option[value=introgression]")).toHaveCount(1);
  await choice.selectOption("hdf5");
  await tab(page, "Contents");
  await expect(page.getByText("2 groups and 2 datasets")).toBeVisible();
});

test("a filter is fetched when it is needed, and a faster one is tried @timed", async ({
  page,
}) => {
  test.skip(!hasShared);
  await drop(page, shared("hdf5/cases/slow_filter.slow.h5"));
  await settle(page);
  const { findings, variants } = await savedReport(page);
  expect(findings[0]).toMatchObject({ rule: "slow-filter", path: "/frames" });
  expect(variants[1]).toMatchObject({ label: "Blosc lz4", agrees: true });
});
