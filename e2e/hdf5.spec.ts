import { readFileSync } from "node:fs";
import { hdf5File, subjects } from "../scripts/samples/hdf5.mjs";
import { whyslow } from "../test/support/command";
import { hasShared, scratch, shared } from "../test/support/fixtures";
import { downloaded, drop, expect, savedReport, settle, test } from "./support/app";

const files = scratch(test.afterAll);

test("the sample shows the cliff beside a file without it, also from its link", async ({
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
  await expect(page.getByRole("img", { name: "Heaps of names, by offset" })).toBeVisible();
  const onS3 = page.locator("#storage tbody tr").first().getByRole("cell").last();
  await page.getByLabel("S3, ms a read").fill("60000");
  await expect(onS3).toHaveText(/^≈ [\d.]+ min$/);
});

test("a selection is typed and judged, and its path can be kept out of a link", async ({
  page,
}) => {
  const name = "<img src=x>patient";
  const bytes = await hdf5File((file) => {
    const data = Float32Array.from({ length: 200 * 40 * 50 }, (_, at) => at % 7);
    const layout = { shape: [200, 40, 50], chunks: [1, 40, 50], compression: "gzip" };
    file.create_dataset({ name, data, ...layout });
  });
  await drop(page, files.write("movie.nwb", bytes));
  await settle(page);
  await expect(page.getByText(`/${name} is built to be read as [i, :, :]`).first()).toBeVisible();

  await page.getByText("Browse the file").click();
  await page.getByRole("group", { name: "The file's tree" }).getByRole("button", { name }).click();
  const field = page.getByLabel("What does your code read?");
  await expect(field).toHaveValue(`/${name}[i, :, :]`);
  await field.fill(`/${name}[:, y, x]`);
  await field.press("Enter");
  await expect(page.getByText("goes through 2,000× the data that it wants").first()).toBeVisible();
  await settle(page);
  await expect(
    page.getByRole("img", { name: "The selection on the grid of chunks" }),
  ).toBeVisible();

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

test("the tree scrolls to the last member, and the index is the command's", async ({ page }) => {
  const path = files.write("subjects.h5", await subjects(1500));
  await drop(page, path);
  await settle(page);
  await page.getByText("Browse the file").click();
  const tree = page.getByRole("group", { name: "The file's tree" });
  await tree.evaluate((element) => element.scrollTo(0, element.scrollHeight));
  await tree.getByRole("button", { name: "sub-0001498" }).click();
  await expect(tree.getByRole("listitem").last()).toContainText(/^eeg19×\d · <f4/);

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
  await expect(page.getByText("2 groups and 2 datasets")).toBeVisible();
});

test("a filter is fetched when it is needed, and a faster one is tried", async ({ page }) => {
  test.skip(!hasShared);
  await drop(page, shared("hdf5/cases/slow_filter.slow.h5"));
  await settle(page);
  const { findings, variants } = await savedReport(page);
  expect(findings[0]).toMatchObject({ rule: "slow-filter", path: "/frames" });
  expect(variants[1]).toMatchObject({ label: "Blosc lz4", agrees: true });
});
