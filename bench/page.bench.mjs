// Needs the files that genotypes.bench.mjs makes.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { dataFile, interleaved, report, WHYSLOW } from "./support/measure.mjs";
import { dropAndWait, savedReport, watchLongTasks, withApp } from "./support/page.mjs";

const files = [dataFile("big.vcf.gz"), dataFile("big.popmap.txt")];

await withApp(async (open) => {
  const first = await open();
  const scripts = await first.evaluate(() =>
    performance.getEntriesByType("resource").map(({ name }) => new URL(name).pathname),
  );
  const sizes = scripts
    .filter((path) => path.endsWith(".js"))
    .map((path) => gzipSync(readFileSync(`dist/web${path}`)).length);
  report("first load, gzipped JavaScript", sizes.reduce((a, b) => a + b) / 1000, " kB", {
    atMost: 150,
  });

  await first.setInputFiles("input[type=file]", files);
  await first.waitForSelector("#flame");
  const start = performance.now();
  await first.getByRole("button", { name: "Cancel" }).click();
  while (first.workers().length > 0) await first.waitForTimeout(5);
  report("Cancel, until every worker is gone", (performance.now() - start) / 1000, " s", {
    atMost: 1,
  });
  await first.close();

  const runs = [];
  async function readingInPage() {
    const page = await open();
    const longTasks = await watchLongTasks(page);
    const verdict = await dropAndWait(page, files, "#findings");
    await page.waitForSelector("main[data-state=done] #scaling .js-plotly-plot");
    await page.waitForTimeout(1000);
    const longest = Math.max(50, ...(await longTasks()).map(({ duration }) => duration));
    const { input } = await savedReport(page);
    await page.close();
    runs.push({ verdict, longest });
    return input.readSeconds;
  }
  const command = [...WHYSLOW, "stats", files[0], "--populations", files[1], "--workers", "2"];
  const times = await interleaved({ page: readingInPage, command }, 3);
  report("the page's reading over the command", times.page / times.command, "×", { atMost: 2 });
  report("first verdict, slowest", Math.max(...runs.map(({ verdict }) => verdict)), " s");
  report(
    "longest main-thread task (50 if none was longer)",
    Math.max(...runs.map(({ longest }) => longest)),
    " ms",
    { atMost: 100 },
  );

  const page = await open();
  const longTasks = await watchLongTasks(page);
  await dropAndWait(page, [files[0], dataFile("big.twenty.txt")], "main[data-state=done]");
  await page.getByRole("tab", { name: "Trios" }).click();
  await page.waitForSelector("#trios .js-plotly-plot");
  await page.getByRole("tab", { name: "Genome" }).click();
  await page.waitForSelector("#windows .js-plotly-plot");
  const longest = Math.max(50, ...(await longTasks()).map(({ duration }) => duration));
  report("the same with 1,140 trios", longest, " ms", { atMost: 100 });
  let row = 0;
  async function anotherTrio() {
    const chosen = page.locator("#answer tbody tr").nth(++row);
    const [P1, P2, P3] = (await chosen.locator("th").textContent()).split(", ");
    const before = performance.now();
    await chosen.dispatchEvent("click");
    await page
      .locator(`#windows [role=img][aria-label*="((${P1}, ${P2}), ${P3})"]`)
      .first()
      .waitFor();
    return (performance.now() - before) / 1000;
  }
  report("another trio and its windows", (await interleaved({ anotherTrio })).anotherTrio, " s");
});
