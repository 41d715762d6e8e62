import { scratch } from "../test/support/fixtures";
import { whyslowJson } from "../test/support/command";
import { downloaded, drop, expect, savedReport, settle, test } from "./support/app";

const files = scratch(test.afterAll);

test("replicates stream into the charts, and another model gives the command's answer", async ({
  page,
}) => {
  await page.getByRole("button", { name: "Set up: Power" }).click();
  const card = page.locator("#answer");
  await page.locator("input[name=replicates]").fill("100000");
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(card).toContainText(/D is defined in \d+ of \d+ null replicates/);
  await page.getByRole("tab", { name: "Distributions" }).click();
  const charts = page.locator("#distributions");
  await expect(
    charts.getByRole("img", { name: "Distribution of fd" }).locator(".point"),
  ).not.toHaveCount(0);
  const early = await card.locator("p").first().textContent();
  await expect(card.locator("p").first()).not.toHaveText(early);
  await expect(page.locator("main")).toHaveAttribute("data-state", "running");

  const settings = { replicates: "60", timeUnit: "10000", length: "100000", samples: "3" };
  await page.getByRole("button", { name: "Settings" }).click();
  for (const [name, value] of Object.entries(settings))
    await page.locator(`input[name=${name}]`).fill(value);
  await page.getByRole("button", { name: "Run again" }).click();
  await settle(page);
  const sets = Object.entries(settings).map(([name, value]) => `--set=${name}=${value}`);
  const { answer } = whyslowJson(["run", "power", ...sets]);
  expect((await savedReport(page)).answer).toEqual(answer);
  expect(await downloaded(page, "Download TSV")).toContain(
    `D3\tlower\t0.05\t${answer.statistics.D3.cutoff}\t`,
  );

  await page.getByRole("tab", { name: "Distributions" }).click();
  await expect(page).toHaveURL(/main=distributions/);
  await page.reload();
  await settle(page);
  await expect(card).toContainText("The two-standard-errors rule would have claimed");
  await expect(charts.locator(".js-plotly-plot")).toHaveCount(7);

  // A link starts nothing, but its settings run again with no file.
  expect(page.workers()).toEqual([]);
  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("button", { name: "Run again" }).click();
  await settle(page);
  await expect(page.getByRole("banner")).toContainText(/Done in [\d.]+ s · \d+ cores?/);
  expect((await savedReport(page)).answer).toEqual(answer);
});

test("ms files with no options ask which is the null", async ({ page }) => {
  // ABBA sites outnumber BABA sites by `excess`, and D is excess / (2 + excess).
  const replicate = (excess: number) => {
    const [abba, baba] = ["1".repeat(1 + excess) + "0", "0".repeat(1 + excess) + "1"];
    const rows = [baba, abba, "1".repeat(2 + excess), "0".repeat(2 + excess)];
    return `\n//\nsegsites: ${2 + excess}\npositions:${" 0.5".repeat(2 + excess)}\n${rows.join("\n")}\n`;
  };
  const header = "ms 4 40\n0\n";
  await drop(
    page,
    files.write("pulse.ms", header + replicate(2).repeat(30) + replicate(0).repeat(10)),
    files.write("none, really.ms", header + replicate(0).repeat(40)),
  );
  await page.getByLabel("none, really.ms").check();
  await page.getByRole("button", { name: "Run", exact: true }).click();
  await expect(page.locator("main")).toHaveAttribute("data-state", "done", { timeout: 150_000 });
  await expect(page.getByRole("row", { name: /^D > 0 75%/ })).toBeVisible();
});
