import type { Page } from "@playwright/test";
import { expect, settle, test } from "./support/app";

function choose(page: Page, files: Record<string, string>) {
  const payloads = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  return page.locator("input[type=file]").setInputFiles(payloads);
}

function times(secondsOn: (cores: number) => number) {
  const rows = [1, 2, 4].flatMap((cores) =>
    [0.99, 1, 1.01].map((noise) => `${cores},${(secondsOn(cores) * noise).toFixed(2)}`),
  );
  return `cores,seconds\n${rows.join("\n")}`;
}

test("a pasted table gets its verdict, which its link keeps", async ({ page }) => {
  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData(
      "text/plain",
      "Where\tNumPy\t<b>Numba</b>\nNode, 1 core\t6218 s\t6525 s\nNode, 2 cores\t6295 s\t6584 s",
    );
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await settle(page);
  await page.reload();
  await expect(page.getByRole("heading", { level: 1 })).toContainText(
    "“NumPy” and “<b>Numba</b>” likely use one core",
  );
  await expect(page.getByRole("heading", { name: "Ask for 1 core" })).toBeVisible();
  for (const name of ["Time", "Efficiency", "Speed-up"]) {
    await page.getByLabel("Scaling as").selectOption({ label: name });
    await expect(
      page.getByRole("img", { name, exact: true }).locator(".scatterlayer"),
    ).toBeAttached();
  }
  await page.getByRole("tab", { name: "Side by side" }).click();
  await expect(page.locator("#workloads .legendtext")).toHaveText("<b>Numba</b>");
});

test("a table with two readings is asked about, and its roles can be changed", async ({ page }) => {
  await choose(page, { "a.csv": "GPUs,N,time\n1,100,40\n8,800,50" });
  const confirm = page.getByRole("button", { name: "Use these roles" });
  await expect(page.getByLabel("Role of N")).toHaveValue("size");
  await confirm.click();
  const verdict = page.getByRole("heading", { level: 1 });
  await expect(verdict).toContainText("80% efficient on 8 GPUs");
  await page.getByLabel("Role of GPUs").selectOption("nodes");
  await confirm.click();
  await expect(verdict).toContainText("80% efficient on 8 nodes");
});

test("two runs are compared, overlaid and copied out, from either baseline", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await choose(page, { "a.csv": times(() => 80), "b.csv": times((cores) => 80 / cores) });
  await settle(page);
  const headline = page.getByRole("heading", { level: 1 });
  await expect(headline).toHaveText("“b.csv” is faster than “a.csv” on 2 of 3 workloads");
  await expect(page.getByRole("row", { name: /Whole run, 1 core/ })).toContainText(
    "no difference beyond noise",
  );
  await expect(page.locator("#scaling .scatterlayer .trace:has(.point)")).toHaveCount(2);

  await page.getByRole("button", { name: "Copy as Markdown" }).click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toContain("| Whole run, 4 cores | 80.0 s | 20.0 s | 4.0× (");
  await page.getByLabel("b.csv as the baseline").check();
  await expect(headline).toHaveText("“a.csv” is slower than “b.csv” on 2 of 3 workloads");
});
