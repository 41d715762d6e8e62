import { sample, scratch } from "../test/support/fixtures";
import { drop, expect, settle, test } from "./support/app";
import { storedReport } from "../test/support/stored";

const SAMPLE = [sample("simulated.vcf.bgz"), sample("simulated.populations.txt")];
const files = scratch(test.afterAll);

test("Cancel ends every worker", async ({ page }) => {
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
  test(`a crashed ${who} is reported, and the page still works`, async ({ page }) => {
    await drop(page, ...SAMPLE);
    await expect(page.getByRole("banner")).toContainText("Timing the variants");
    await page.workers()[index].evaluate(() => void setTimeout(() => self.close()));
    await settle(page, "error");
    await expect(page.getByRole("alert")).toContainText(new RegExp(`${who}.* crashed`));
    await drop(page, storedReport("introgression"));
    await settle(page);
  });
}

test("a wrong drop stops no run and loses no Report", async ({ page }) => {
  const junk = files.write(
    "picture.png",
    Buffer.from([137, 80, 78, 71, 13, 10, 26, 10, 0, 0, 0, 13]),
  );
  await drop(page, ...SAMPLE);
  await expect(page.getByRole("banner")).toContainText("Timing the variants");
  await drop(page, junk);
  await expect(page.getByRole("alert")).toContainText("picture.png: this is a binary format");
  await settle(page);
  await drop(page, junk);
  await settle(page, "error");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(/37 times/);
});
